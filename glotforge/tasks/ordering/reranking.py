"""Orders stories by what a `PairJudge` says of their pairs, alone or on top of a linked model."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Self

import numpy as np
import torch

from glotforge.tasks.ordering.decoding import least_risk
from glotforge.tasks.ordering.linked import LinkedOrderer
from glotforge.tasks.ordering.pair_judge import EARLIER, LATER, NEXT, PREVIOUS, PairJudge
from glotforge.tasks.ordering.puzzles import order_blindly
from glotforge.tasks.ordering.quotations import Quotations
from glotforge.tasks.ordering.sampling import Scores, sample_orders

RERANKER_FOLDER = "reranker"
# Chosen on validation stories. Each is under 1, since what is said of one pair partly repeats the others.
LINKED_BEFORE, LINKED_ADJACENT = 0.8, 0.25
JUDGED_BEFORE, JUDGED_ADJACENT = 0.5, 0.8
QUOTATION_WEIGHT = 0.5
ROUNDS = 2
SHORT_STORY = 6
MIN_DOUBT = 1.5  # Over the number of sentences. With nothing known, every pair has 2 over that number.

Places = tuple[int, int]


class JudgedOrderer:
    """The judge reads every pair."""

    def __init__(self, judge: PairJudge) -> None:
        self.judge = judge

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A model that `save` wrote."""
        return cls(PairJudge.load(folder))

    def save(self, folder: Path) -> None:
        """Write the judge."""
        self.judge.save(folder)

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, the indexes of its sentences from first to last."""
        return order_blindly(lambda shown: list(map(_best, self._scores(shown))), stories)

    def _scores(self, stories: list[list[str]]) -> list[Scores]:
        scores = [Scores(_quoted(story), np.zeros((len(story), len(story)))) for story in stories]
        _add_verdicts(self.judge, stories, scores, [list(combinations(range(len(s)), 2)) for s in stories])
        return scores


class RerankedOrderer:
    """The judge is slow, so it reads only the pairs that the linked model leaves in doubt."""

    def __init__(self, linked: LinkedOrderer, judge: PairJudge) -> None:
        self.linked, self.judge = linked, judge

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A model that `save` wrote."""
        return cls(LinkedOrderer.load(folder), PairJudge.load(folder / RERANKER_FOLDER))

    def save(self, folder: Path) -> None:
        """Write both models."""
        self.linked.save(folder)
        self.judge.save(folder / RERANKER_FOLDER)

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, the indexes of its sentences from first to last."""
        return order_blindly(lambda shown: list(map(_best, self._scores(shown))), stories)

    def _scores(self, stories: list[list[str]]) -> list[Scores]:
        scores = self.linked.read(stories, _linked_scores)
        asked: list[list[Places]] = [[] for _ in stories]
        for _ in range(ROUNDS):
            doubtful = list(map(doubtful_pairs, scores, asked))
            _add_verdicts(self.judge, stories, scores, doubtful)
            asked = [old + new for old, new in zip(asked, doubtful, strict=True)]
        return scores


def doubtful_pairs(scores: Scores, asked: Sequence[Places]) -> list[Places]:
    """The pairs on which sampled orders differ most: whether they are neighbours, and which way round."""
    places = sample_orders(scores).argsort(axis=1).astype(np.int16)
    gaps = places[:, None, :] - places[:, :, None]
    doubt = np.where(abs(gaps) == 1, gaps, 0).var(axis=0)
    least = MIN_DOUBT / max(len(doubt), SHORT_STORY)
    pairs = [pair for pair in combinations(range(len(doubt)), 2) if doubt[pair] > least]
    return sorted(set(pairs) - set(asked), key=lambda pair: (-doubt[pair], pair))[: len(doubt) // 2]


def _linked_scores(
    story: list[str], precedes: torch.Tensor, is_next: torch.Tensor, *_: torch.Tensor
) -> Scores:
    # A story has n (n - 1) / 2 pairs, but only about n things to say of its order.
    before = torch.nn.functional.logsigmoid(precedes.float()).cpu().numpy() * 2 / len(story)
    logits = is_next.float().cpu().clone().fill_diagonal_(-1e4)
    adjacent = (logits.log_softmax(dim=0) + logits.log_softmax(dim=1)).numpy() / 2
    return Scores(LINKED_BEFORE * before + _quoted(story), LINKED_ADJACENT * adjacent)


def _quoted(story: list[str]) -> np.ndarray:
    return QUOTATION_WEIGHT * Quotations(story).precedes.cpu().numpy()


def _add_verdicts(
    judge: PairJudge, stories: list[list[str]], scores: list[Scores], pairs: list[list[Places]]
) -> None:
    asked = [(n, i, j) for n, of_story in enumerate(pairs) for i, j in of_story]
    texts = [(stories[n][i], stories[n][j]) for n, i, j in asked]
    for (n, i, j), evidence in zip(asked, judge.evidence(texts) if texts else [], strict=True):
        for pair, near, far in (((i, j), NEXT, LATER), ((j, i), PREVIOUS, EARLIER)):
            scores[n].before[pair] += JUDGED_BEFORE * evidence[far]
            scores[n].adjacent[pair] += JUDGED_ADJACENT * (evidence[near] - evidence[far])


def _best(scores: Scores) -> list[int]:
    orders, counts = np.unique(sample_orders(scores), axis=0, return_counts=True)
    return least_risk(orders, counts / counts.sum(), np.zeros_like(scores.before))
