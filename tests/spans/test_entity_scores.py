import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score, precision_score, recall_score

from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.spans.scores import LabelScores, entity_scores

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


def test_real_predictions_score_as_seqeval_scores_them(reference_data):
    gold = read_conll(reference_data / "ner/masakhaner2/bam/test.txt.bz2")
    predicted = read_conll(reference_data / "ner/scorer-check/bam-predictions.txt")
    pairs = [pair for pair in zip(gold, predicted, strict=True) if pair[0].tokens == pair[1].tokens]

    scores = entity_scores(*zip(*pairs, strict=True))

    assert (scores.count, round(scores.f1, 6)) == (1259, 0.812525)
