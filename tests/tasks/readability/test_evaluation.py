import math
from types import SimpleNamespace

import pytest

from glotforge.stats.results import Trial
from glotforge.tasks.readability.evaluation import Prediction, agreement, mean_agreement
from glotforge.tasks.readability.medical import fit_alpha

TRIAL = Trial("m", "en", False)


def predictions(*scores):
    gold = (SimpleNamespace(text="a", rating=rating, domain="news") for rating in (1, 2, 6, 3.5))
    return list(map(Prediction, gold, scores))


def test_a_sentence_with_no_rating_earns_nothing():
    # Three of four are exactly right. Rating the fourth 3.5, or leaving it out, would score 1.
    group = predictions(1, 2, 6, math.nan)
    found = {row["metric"]: row["value"] for row in agreement(TRIAL, "all", group)}
    assert found == pytest.approx(
        {"pearson": 0.75, "spearman": 0.75, "macro_f1": 0.75, "unanswered": 1, "pearson_of_answered": 1}
    )
    (mean,) = mean_agreement(TRIAL, "all", [group, predictions(1, 2, 6, 3.5)])
    assert mean["value"] == pytest.approx(0.875)


def test_a_model_that_rates_nothing_has_no_score():
    group = predictions(*[math.nan] * 4)
    rows = [*agreement(TRIAL, "all", group), *mean_agreement(TRIAL, "all", [group])]
    assert {row["metric"]: row["value"] for row in rows if row["value"] is not None} == {"unanswered": 4}
    assert fit_alpha(group, {"a": 1}) == 0
