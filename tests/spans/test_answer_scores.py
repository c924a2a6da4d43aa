import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.spans.answer_scores import answer_scores

words = st.lists(st.sampled_from(["rome", "bank", "é", "字"]), min_size=1, max_size=5)


def test_random_answers_score_as_in_squads_script():
    # The figures are those of squad_metrics.get_raw_scores in transformers 4.57.1. Later versions lack it.
    with Path(__file__).with_name("squad_scores.jsonl").open(encoding="utf-8") as lines:
        cases = list(map(json.loads, lines))

    assert len(cases) == 80
    for answers, predicted, *expected in cases:
        assert answer_scores(answers, predicted, unanswerable=True) == pytest.approx(expected)


@given(words, words, st.booleans())
def test_f1_joins_precision_and_recall_whatever_the_case_articles_and_stops(gold, found, unanswerable):
    shared = sum(min(gold.count(word), found.count(word)) for word in set(gold))
    f1 = shared and 2 / (len(found) / shared + len(gold) / shared)

    scores = answer_scores([" ".join(gold)], f"The {', a '.join(found).upper()}.", unanswerable)

    assert scores == pytest.approx((float(gold == found), f1))
