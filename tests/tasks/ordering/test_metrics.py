import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, kendalltau, permutation_test

from glotforge.tasks.ordering.metrics import (
    LengthScores,
    compare,
    kendall_tau,
    ordering_scores,
    scores_from_taus,
)
from glotforge.util.errors import InputError


@given(st.integers(2, 20).flatmap(lambda n: st.tuples(*[st.permutations(range(n))] * 2)))
def test_tau_equals_scipy_on_each_sentence_position(orders):
    positions = [[order.index(sentence) for sentence in sorted(order)] for order in orders]
    assert kendall_tau(*orders) == pytest.approx(kendalltau(*positions).statistic)


def test_lengths_weigh_alike_and_plain_means_do_not():
    # Length 2: taus 1, 1, -1. Length 4: one inversion, 1 - 4 / 12.
    gold = [[0, 1], [1, 0], [0, 1], [3, 1, 0, 2]]
    scores = ordering_scores(gold, [[0, 1], [1, 0], [1, 0], [1, 3, 0, 2]])

    assert (scores.tau, scores.pmr) == pytest.approx(((1 / 3 + 2 / 3) / 2, (200 / 3 + 0) / 2))
    assert (scores.tau_plain, scores.pmr_plain, scores.count) == pytest.approx(((1 + 2 / 3) / 4, 50, 4))
    assert scores.by_length[4] == LengthScores(pytest.approx(2 / 3), 0, 1)


def test_all_orders_together_score_as_chance():
    orders = list(permutations(range(4)))
    scores = ordering_scores([range(4)] * 24, orders)
    assert (scores.tau, scores.pmr) == pytest.approx((0, 100 / 24))


def test_the_interval_of_a_large_sample_is_the_normal_one():
    # 400 taus of +1 or -1 in equal shares: the standard error is 1 / 20.
    scores = ordering_scores([[0, 1]] * 400, [[0, 1], [1, 0]] * 200)
    assert scores.tau_interval == pytest.approx((-1.96 / 20, 1.96 / 20), abs=0.015)


@pytest.mark.parametrize(
    "lengths", [list(range(2, 14)), [3] * 40 + [4] * 20 + [5, 6, 8, 12]], ids=["all single", "single tail"]
)
def test_intervals_cover_the_truth_when_lengths_hold_one_story(lengths):
    # Random orders have a true tau of zero.
    generator = random.Random(0)
    gold = [range(length) for length in lengths]
    covered = 0
    for _ in range(100):
        predicted = [generator.sample(order, len(order)) for order in gold]
        low, high = ordering_scores(gold, predicted).tau_interval
        covered += low <= 0 <= high
    assert covered >= 88


def test_a_single_story_leaves_its_length_open_but_no_other():
    # One of two lengths is known to be near 0. The other's rate may be anything up to 97.5%.
    low, high = scores_from_taus([0] * 2001, [8] * 2000 + [4]).pmr_interval
    assert (low, high) == pytest.approx((0, 97.5 / 2), abs=0.1)


def test_no_perfect_match_still_leaves_room_for_some():
    exact = binomtest(0, 10).proportion_ci(method="exact")
    assert ordering_scores([[0, 1]] * 10, [[1, 0]] * 10).pmr_interval == pytest.approx((0, 100 * exact.high))


def test_three_stories_say_nothing():
    scores = ordering_scores([[0, 1, 2]] * 3, [[0, 1, 2]] * 3)
    assert (scores.tau_interval, scores.pmr_interval) == ((-1, 1), (0, 100))


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [([], []), ([[0, 1]], []), ([[0]], [[0]]), ([[0, 1]], [[0, 0]]), ([[0, 1]], [[1, 2]]), ([[0, 1]], [[0]])],
)
def test_what_has_no_score_is_refused(gold, predicted):
    with pytest.raises(InputError):
        ordering_scores(gold, predicted)


def test_the_paired_test_agrees_with_scipys_exact_one():
    lengths = np.array([3] * 8 + [4] * 3)
    ours = np.array([1, 1, 1 / 3, 1, -1 / 3, 1 / 3, 1, -1, 2 / 3, 1, 0])
    theirs = np.array([1 / 3, 1, -1, 1 / 3, 1 / 3, -1 / 3, 1, -1 / 3, 0, 1 / 3, 1 / 3])

    def gain(one, other):
        return np.mean([(one - other)[lengths == length].mean() for length in (3, 4)])

    exact = permutation_test((ours, theirs), gain, permutation_type="samples", vectorized=False)
    found = compare(ours, theirs, lengths).tau

    assert found.gain == pytest.approx(exact.statistic)
    assert found.p == pytest.approx(exact.pvalue, abs=0.015)


def test_pairing_finds_a_small_steady_gain_and_none_against_itself():
    taus, lengths = np.linspace(-0.9, 0.9, 40), [10] * 40
    ahead, level = compare(taus + 0.05, taus, lengths).tau, compare(taus, taus, lengths).tau

    # Forty equal gains leave room for a rare story on which the gain is -2, or 2.
    unseen = binomtest(0, 40).proportion_ci(method="exact").high
    assert ahead.interval == pytest.approx((0.05 - 2.05 * unseen, 0.05 + 1.95 * unseen))
    assert ahead.p < 0.001
    assert (level.gain, level.p) == (0, 1)
    assert level.interval[1] == pytest.approx(2 * binomtest(0, 40).proportion_ci(method="exact").high)
