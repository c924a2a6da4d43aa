import json

import pytest
from typer.testing import CliRunner

from glotforge import score_qa
from glotforge.util.errors import InputError
from pipelines.cli import app

ANSWERS = {"q1": ["the Bank of Rome", "Rome"], "q2": ["Ann"]}
FOUND = {"q1": "Bank, of Oslo", "q2": "ann!"}


def squad(answers):
    asked = [
        {"id": key, "question": "?", "answers": [{"text": t} for t in texts]}
        for key, texts in answers.items()
    ]
    return {"data": [{"paragraphs": [{"context": "", "qas": asked}]}]}


@pytest.mark.parametrize(
    "predicted",
    [
        json.dumps(FOUND),
        json.dumps(FOUND, indent=4),
        json.dumps([{"id": key, "prediction_text": text} for key, text in FOUND.items()]),
        "\n".join(json.dumps({"id": k, "answers": ANSWERS[k], "prediction": FOUND[k]}) for k in ("q2", "q1")),
        json.dumps(squad({key: [text] for key, text in FOUND.items()})),
    ],
)
def test_every_layout_of_predictions_gives_the_count_by_hand(tmp_path, predicted):
    (tmp_path / "gold").write_text(json.dumps(squad(ANSWERS)))
    (tmp_path / "found").write_text(predicted)

    result = CliRunner().invoke(
        app, ["score", "qa", str(tmp_path / "gold"), str(tmp_path / "found"), "--json"]
    )

    # q1 shares 2 of 3 words with "bank of rome"; q2 is exact.
    scores = json.loads(result.stdout)
    assert (scores["exact_match"], scores["f1"]) == pytest.approx((50, 100 * (2 / 3 + 1) / 2))
    assert scores["f1_interval"] == pytest.approx([200 / 3, 100])
    assert scores == score_qa(ANSWERS, list(FOUND.values()))


def test_the_versions_differ_on_an_answer_without_words():
    first, second = score_qa([["the"]], [""]), score_qa([["the"], []], ["", "Ann"])

    assert (first["exact_match"], first["f1"], "squad:1.1" in first["signature"]) == (100, 0, True)
    assert (second["has_answer_f1"], second["no_answer_f1"], "squad:2.0" in second["signature"]) == (
        100,
        0,
        True,
    )


def test_a_missing_answer_is_wrong_even_where_there_is_none(caplog):
    scores = score_qa({"a": ["Ann"], "b": []}, {"a": "Ann", "z": ""})

    assert (scores["f1"], scores["missing"]) == (50, 1)
    assert "no answer to 'b'" in caplog.text
    assert "not scored: 'z'" in caplog.text


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ({"x": "Ann"}, "none of the ids"),
        (["Ann"], "1 answers for 2 questions"),
        ([{"id": "q1", "answer": "a"}] * 2, "is repeated"),
        ([{"id": "q1", "output": "a"}], "there is no answer, only"),
        ([{"id": k, "answers": v, "my_guess": ""} for k, v in ANSWERS.items()], "'my_guess' is not read"),
    ],
)
def test_predictions_that_would_be_misread_are_refused(predicted, message):
    with pytest.raises(InputError, match=message):
        score_qa(ANSWERS, predicted)
