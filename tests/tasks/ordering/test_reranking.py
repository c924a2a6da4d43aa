import random

import numpy as np
import torch

from glotforge.tasks.ordering.pair_judge import EARLIER, LATER, NEXT, PREVIOUS, _training_pairs
from glotforge.tasks.ordering.reranking import JudgedOrderer, RerankedOrderer, doubtful_pairs
from glotforge.tasks.ordering.sampling import Scores


def relation(first, second):
    gap = int(second) - int(first)
    return {1: NEXT, -1: PREVIOUS}.get(gap, LATER if gap > 0 else EARLIER)


class Judge:
    """Sentences are numbers, and it knows their order."""

    def __init__(self):
        self.asked = []

    def evidence(self, pairs):
        self.asked += pairs
        return 5 * np.eye(4)[[relation(*pair) for pair in pairs]]


class Linked:
    """Sure of every pair but 2 and 3, which it leans towards swapping."""

    def read(self, stories, conclude):
        def precedes(story):
            odd = {("2", "3"): -0.5, ("3", "2"): 0.5}
            return torch.tensor([[odd.get((a, b), 40.0 * (int(b) - int(a))) for b in story] for a in story])

        return [conclude(story, precedes(story), torch.zeros(len(story), len(story))) for story in stories]


def in_order(orderer, story):
    return "".join(story[n] for n in orderer.order([list(story)])[0])


def test_alone_the_judge_reads_each_pair_once():
    judge = Judge()

    assert in_order(JudgedOrderer(judge), "415023") == "012345"
    assert len(judge.asked) == len(set(map(frozenset, judge.asked))) == 15


def test_as_a_reranker_it_reads_only_the_pair_in_doubt_and_settles_it():
    judge = Judge()

    assert in_order(RerankedOrderer(Linked(), judge), "3120") == "0123"
    assert set(judge.asked[0]) == {"2", "3"}
    assert len(judge.asked) == 1


def test_stories_with_nothing_to_ask_need_no_judge():
    assert RerankedOrderer(Linked(), None).order([["1", "0"], ["0"], []]) == [[1, 0], [0], []]
    assert JudgedOrderer(None).order([["0"]]) == [[0]]


def test_a_pair_is_not_asked_twice_and_a_round_asks_half_as_many_as_there_are_sentences():
    unknown = Scores(*np.zeros((2, 4, 4)))
    first = doubtful_pairs(unknown, [])

    assert len(first) == 2
    assert not set(first) & set(doubtful_pairs(unknown, first))


def test_training_pairs_are_labelled_by_where_the_second_stands():
    pairs = _training_pairs([list("0123456"), list("89")], random.Random(0))

    assert pairs == {pair: relation(*pair) for pair in pairs}
    assert set(pairs.values()) == {NEXT, PREVIOUS, LATER, EARLIER}
