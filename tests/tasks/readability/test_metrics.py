import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr, spearmanr

from glotforge.tasks.readability.metrics import ReadabilityScores, mean_pearson, readability_scores
from glotforge.util.errors import InputError

ratings = st.integers(10, 60).map(lambda tenths: tenths / 10)


@given(st.lists(st.tuples(ratings, ratings), max_size=20))
def test_correlations_equal_scipy(pairs):
    gold, predicted = zip((1, 2), (3, 5), *pairs, strict=True)
    scores = readability_scores(gold, predicted)
    assert scores.pearson == pytest.approx(pearsonr(gold, predicted).statistic, abs=1e-9)
    assert scores.spearman == pytest.approx(spearmanr(gold, predicted).statistic, abs=1e-9)
    if len(gold) < 5:
        assert scores.pearson_interval is None
    else:
        low, high = scores.pearson_interval
        assert -1 <= low <= high <= 1


def test_macro_f1_rounds_halves_up_and_stays_on_the_scale():
    # Predicted levels 1, 3, 3, 6. F1 is 1 for level 1, 0 for 2, 2/3 for 3 and 1 for 6.
    scores = readability_scores([1, 2, 3, 6], [0.2, 2.5, 3.4, 7.1])
    assert scores.macro_f1 == pytest.approx((1 + 0 + 2 / 3 + 1) / 4)


def test_the_interval_agrees_with_fishers_on_normal_data():
    gold, noise = np.random.default_rng(0).normal(3, 1, (2, 500))
    expected = pearsonr(gold, gold + noise).confidence_interval()
    assert readability_scores(gold, gold + noise).pearson_interval == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("count", [5, 6, 40])
def test_five_ratings_or_more_get_an_interval_with_room_on_both_sides(count):
    gold, noise = np.random.default_rng(0).normal(3, 1, (2, count))
    low, high = readability_scores(gold, gold + noise).pearson_interval
    assert low < pearsonr(gold, gold + noise).statistic < high


def test_undefined_scores_are_none():
    assert readability_scores([], []) == ReadabilityScores(None, None, None, None, 0)
    assert readability_scores([1, 2], [3, 3]) == ReadabilityScores(None, None, 0, None, 2)


@pytest.mark.parametrize("predicted", [[1], [1, float("nan")]])
def test_missing_ratings_are_refused(predicted):
    with pytest.raises(InputError):
        readability_scores([1, 2], predicted)


def test_the_mean_of_four_like_groups_has_half_the_interval_of_one():
    gold, noise = np.random.default_rng(0).normal(3, 1, (2, 300))
    expected = pearsonr(gold, gold + noise)
    mean, (low, high) = mean_pearson([(gold, gold + noise)] * 4)
    assert mean == pytest.approx(expected.statistic)
    assert high - low == pytest.approx(np.ptp(expected.confidence_interval()) / 2, rel=0.2)


def test_the_mean_is_unweighted_and_undefined_if_any_group_is():
    assert mean_pearson([([1, 2, 3, 4], [1, 2, 3, 4]), ([1, 2], [2, 1])]) == (pytest.approx(0), None)
    assert mean_pearson([([1, 2], [1, 2]), ([1, 2], [3, 3])]) == mean_pearson([]) == (None, None)
