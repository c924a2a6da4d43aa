import numpy as np
import pytest

from glotforge.models.hub import Hub
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import rate_texts
from glotforge.tasks.readability.ridge import RidgeRater, ridge
from glotforge.tasks.readability.scale import cefr_of
from glotforge.util.checksums import Checksums


def test_ridge_matches_a_hand_calculation():
    # x = 1, 2, 3 and y = 2, 4, 6. Centred: Σxy = 4 and Σx² = 2, so the slope is 4 / (2 + 2) = 1,
    # and the intercept is 4 - 1 × 2 = 2.
    head = ridge(np.array([[1.0], [2.0], [3.0]]), np.array([2.0, 4.0, 6.0]), np.ones(1), penalty=2)

    assert head.tolist() == pytest.approx([1, 2])


def test_levels_round_half_up_and_stay_on_the_scale():
    assert [cefr_of(score) for score in (0.2, 1.49, 2.5, 3.5, 6.0, 9)] == ["A1", "A1", "B1", "B2", "C2", "C2"]


def test_learns_length_and_each_languages_offset_and_keeps_them_when_saved(tiny_models, tmp_path):
    hub = Hub(tmp_path, Checksums(tmp_path))
    training = [
        RatedSentence("a" * 2**power, power + offset, language)
        for language, offset in (("en", -1), ("fr", 0))
        for power in (2, 3, 4, 5)
    ]
    RidgeRater.fit(hub.fetch(str(tiny_models.bert)), None, training * 50, []).save(tmp_path)
    rater = RidgeRater.load(tmp_path, hub)

    assert rater.rate(["a" * 4, "a" * 32], "en") == pytest.approx([1, 4], abs=0.25)
    assert rater.rate(["a" * 4, "a" * 32], "fr") == pytest.approx([2, 5], abs=0.25)
    assert rater.rate(["a" * 16], "ja") == pytest.approx([3.5], abs=0.25)
    (mean, each), blank = rate_texts(rater, [["a" * 4, "a " * 900], []], "fr")
    assert (mean, each[1], blank) == (pytest.approx((each[0] + 6) / 2, abs=1e-3), 6, (None, []))
