from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr

from glotforge.spans.scores import f1_of_sums
from glotforge.stats.paired import paired_test
from glotforge.stats.results import Trial
from glotforge.stats.systems import System, meetings
from glotforge.tasks.readability.metrics import compare_pearson

# For each sentence: right, found and wanted spans.
OURS = np.array([[2, 2, 2], [1, 1, 1], [1, 2, 1], [0, 0, 1], [3, 3, 3], [1, 1, 2], [1, 1, 1]], dtype=float)
THEIRS = np.array([[1, 2, 2], [0, 1, 1], [1, 1, 1], [0, 2, 1], [1, 1, 3], [1, 1, 2], [0, 0, 1]], dtype=float)


def f1(counts):
    right, found, wanted = counts.sum(axis=0)
    return 2 * right / (found + wanted)


def test_the_p_value_is_that_of_trying_every_swap():
    swaps = [np.array(swap)[:, None] for swap in product([False, True], repeat=len(OURS))]
    gains = [f1(np.where(swap, THEIRS, OURS)) - f1(np.where(swap, OURS, THEIRS)) for swap in swaps]

    found = paired_test([OURS], [THEIRS], f1_of_sums)

    assert found.gain == pytest.approx(18 / 21 - 8 / 19)
    assert found.p == pytest.approx(np.mean(np.abs(gains) >= found.gain - 1e-9), abs=0.01)
    assert found.interval[0] < found.gain < found.interval[1]


def test_seeds_are_compared_by_their_mean_score():
    found = paired_test([OURS, THEIRS, THEIRS], [THEIRS, OURS], f1_of_sums)

    assert found.gain == pytest.approx((f1(OURS) + 2 * f1(THEIRS)) / 3 - (f1(OURS) + f1(THEIRS)) / 2)


def test_a_system_does_not_differ_from_itself():
    found = paired_test([OURS], [OURS], f1_of_sums)

    assert (found.gain, found.interval, found.p) == (0, (0, 0), 1)


@given(st.permutations(range(len(OURS))))
def test_the_order_of_the_items_changes_nothing(order):
    assert paired_test([OURS[order]], [THEIRS[order]], f1_of_sums) == paired_test(
        [OURS], [THEIRS], f1_of_sums
    )


def test_correlations_are_compared_within_groups_and_on_any_scale():
    generator = np.random.default_rng(0)
    gold = generator.uniform(1, 6, 60)
    good, poor = gold + generator.normal(0, 0.3, 60), gold + generator.normal(0, 3, 60)
    halves = [slice(20), slice(20, 60)]

    found = compare_pearson(gold, [good], [poor], ["a"] * 20 + ["b"] * 40)

    gains = [pearsonr(gold[n], good[n]).statistic - pearsonr(gold[n], poor[n]).statistic for n in halves]
    assert (found.gain, found.p < 0.01) == (pytest.approx(np.mean(gains)), True)
    assert compare_pearson(gold, [good], [10 * good + 3]).p == 1
    assert compare_pearson(gold, [good], [np.ones(60)]) is None


def test_seeds_give_a_mean_and_a_deviation_and_keep_their_own_rows():
    def score(test_sets):
        (row,) = test_sets["de"]
        yield Trial("mine", "de", False).row("all", "f1", row["f1"], 1, (row["f1"] - 1, row["f1"] + 1))
        yield Trial("mine", "de", False).row("label=PER", "f1", row["f1"] - 2 or None, 1)

    system = System("mine", {seed: {"de": [{"f1": value}]} for seed, value in {1: 2, 2: 4, 7: 9}.items()})

    rows = {row["subset"]: row for row in system.results(score)}

    assert [rows["all"][key] for key in ("value", "low", "high", "seeds")] == [5, 4, 6, 3]
    assert rows["all"]["deviation"] == pytest.approx(13**0.5)
    assert (rows["seed=7"]["value"], rows["seed=7/label=PER"]["value"]) == (9, 7)
    assert rows["label=PER"]["value"] is None


def test_systems_meet_only_on_what_both_answered():
    def system(name, **ids):
        return System(name, {None: {key: [{"id": id_} for id_ in value] for key, value in ids.items()}})

    ours, theirs = system("a", de="xyz", fr="x"), system("b", de="zwx")

    shared = [[{"id": "x"}, {"id": "z"}]]
    assert list(meetings(ours, [ours, theirs])) == [("b", "de", shared, shared)]
