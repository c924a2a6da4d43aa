import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score, precision_score, recall_score

from glotforge.spans import LabelledSentence
from glotforge.spans.scores import LabelScores, entity_scores, mean_f1

tags = st.sampled_from(["O", "B-PER", "I-PER", "B-LOC", "I-LOC"])


def sentences(tagged):
    return [LabelledSentence.from_tags(["word"] * len(tags), tags) for tags in tagged]


@given(st.lists(st.lists(st.tuples(tags, tags), min_size=1, max_size=6), min_size=1, max_size=5))
def test_scores_equal_seqeval(pairs):
    gold, predicted = ([[pair[side] for pair in sentence] for sentence in pairs] for side in (0, 1))
    scores = entity_scores(sentences(gold), sentences(predicted))
    expected = [
        score(gold, predicted, zero_division=0) for score in (precision_score, recall_score, f1_score)
    ]
    assert [scores.precision, scores.recall, scores.f1] == pytest.approx(expected)


def test_other_labels_are_left_out_on_both_sides():
    gold, predicted = sentences([["B-PER", "B-DATE", "B-PER", "O"], ["B-PER", "O", "O", "B-MISC"]])
    scores = entity_scores([gold], [predicted], labels={"PER", "LOC"})
    assert scores.by_label == {"PER": LabelScores(precision=1, recall=0.5, f1=2 / 3, count=2)}
    assert scores.f1 == 2 / 3


def test_the_interval_of_a_large_sample_is_the_normal_one():
    # One entity a sentence, right half of the time: F1 is a proportion with standard error 0.025.
    scores = entity_scores(sentences([["B-PER"]] * 400), sentences([["B-PER"], ["B-LOC"]] * 200))
    assert scores.f1_interval == pytest.approx((0.451, 0.549), abs=0.008)


def test_a_gain_is_paired_and_a_mean_is_unweighted():
    half = np.array([[1, 1, 1], [0, 1, 1]] * 50, dtype=float)
    perfect = np.ones((4, 3))

    assert mean_f1([half, perfect]).value == 0.75
    # A share of 0.5 in 100 draws has a standard error of 0.05.
    assert mean_f1([half]).interval == pytest.approx((0.402, 0.598), abs=0.02)
    assert mean_f1([half], [half]) == (0, (0, 0))
    assert mean_f1([np.ones((100, 3))], [half]).value == 0.5
