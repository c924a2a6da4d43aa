import numpy as np
import pytest

from glotforge import LabelledSentence, Tagged, score_events, score_ner, score_ordering, score_simplification
from glotforge.util.errors import InputError

TOKENS, RIGHT, HALF = ["Mara", "left", "Oslo"], ["B-PER", "O", "B-LOC"], ["B-PER", "O", "B-ORG"]
SOURCES, SIMPLE = (
    ["Rain descends upon us.", "Snow liquefies.", "Wind is in motion."],
    ["Rain falls.", "Snow melts.", "Wind blows."],
)


def test_tags_score_alone_and_beside_files_rows_and_results(tmp_path):
    (tmp_path / "gold").write_text("Mara B-PER\nleft O\nOslo B-LOC\n")
    result = Tagged(LabelledSentence.from_tags(TOKENS, HALF))

    assert score_ner([["B-PER", "O"], []], [["B-PER", "O"], []])["f1"] == 1
    for gold in ([RIGHT], tmp_path / "gold", [{"tokens": TOKENS, "ner_tags": RIGHT}]):
        for predicted in ([HALF], np.array([HALF]), [result]):
            assert score_ner(gold_path=gold, predicted_path=predicted)["f1"] == 0.5


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ([HALF[:2]], "item 1 has 2 tags for 3"),
        ([HALF] * 2, "2 sentences, not 1"),
        (HALF, "one string"),
        ([[1, 0, 5]], "not numbers"),
        ([], "is empty"),
    ],
)
def test_tags_that_do_not_fit_are_refused(predicted, message):
    with pytest.raises(InputError, match=message):
        score_ner([RIGHT], predicted)


def test_events_are_rows():
    gold, predicted = (
        [{"text": "Mara left", "events": [{"type": kind, "trigger": {"start": 5, "end": 9}}]}]
        for kind in "AB"
    )
    scores = score_events(gold, predicted)
    assert (scores["trigger_f1"], scores["trigger_identification_f1"]) == (0, 1)


def test_orders_are_paired_by_position():
    gold = [{"id": "a", "order": [0, 1]}, {"id": "b", "order": [2, 0, 1]}]
    scores = score_ordering(gold, [(0, 1), np.array([0, 2, 1])], against=gold)
    assert (scores["tau"], scores["pmr_gain"]) == pytest.approx((2 / 3, -50))
    with pytest.raises(InputError, match="predicted is missing ids of gold"):
        score_ordering([[0, 1], [1, 0]], [[0, 1]])


def test_sentences_score_as_their_files_do(tmp_path):
    paths = [tmp_path / name for name in "abc"]
    for path, texts in zip(paths, (SOURCES, [*SIMPLE[:2], "Wind."], SIMPLE), strict=True):
        path.write_text("\n".join(texts))
    expected = score_simplification(paths[0], paths[1], [paths[2]])

    for references in (SIMPLE, [SIMPLE], [[text] for text in SIMPLE], [paths[2]]):
        assert score_simplification(SOURCES, [*SIMPLE[:2], "Wind."], references) == expected
