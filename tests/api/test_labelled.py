"""What `project` writes. A stand-in puts each span on the target's first word."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from glotforge import LabelledSentence, Projection, Span, score_ner, score_qa
from glotforge.api import labelled
from glotforge.languages import get_language
from glotforge.util.errors import InputError

CASES = Path(__file__).parents[1] / "spans/cases"
SOURCE, TARGET = CASES / "blank-line-in-target/src.conll", CASES / "blank-line-in-target/tgt.txt"


@pytest.fixture
def projected(tmp_path, monkeypatch):
    def on_first_words(sentences, *_, onto, **__):
        def one(sentence, tokens):
            spans = tuple(Span(0, 1, span.label) for span in sentence.spans if tokens)
            return Projection(LabelledSentence(tuple(tokens), spans), origins=tuple(range(len(spans))))

        return list(map(one, sentences, onto))

    opened = SimpleNamespace(workspace=SimpleNamespace(language=get_language))
    monkeypatch.setattr(labelled, "open_models", lambda *_, **__: opened)
    monkeypatch.setattr(labelled, "project", on_first_words)
    monkeypatch.setattr(labelled, "translate", lambda texts, *_, **__: [text.upper() for text in texts])

    def run(source, target, format, name="out.jsonl"):
        labelled.project_file(source, "en", "de", "align", onto=target, format=format, output=tmp_path / name)
        return tmp_path / name

    return run


def rows_of(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_a_blank_line_is_a_missing_translation_and_each_row_names_its_source(projected):
    rows = rows_of(projected(SOURCE, TARGET, "jsonl"))

    assert [row.get("problem") or row["spans"][0]["text"] for row in rows] == ["Mara", "empty_target", "Oslo"]
    assert (rows[2]["source_id"], rows[2]["source_text"]) == ("3", "Oslo is cold.")
    with pytest.raises(InputError, match=r"line 2: the text is blank.*--drop-failed"):
        projected(SOURCE, TARGET, "bio")


def test_rows_of_tags_leave_failures_out_and_are_read_back(projected):
    path = projected(SOURCE, TARGET, "hf-ner")

    assert rows_of(path)[1:] == [
        {
            "id": "3",
            "tokens": ["Oslo", "ist", "kalt", "."],
            "ner_tags": ["B-LOC", "O", "O", "O"],
            "text": "Oslo ist kalt.",
            "source_id": "3",
            "source_text": "Oslo is cold.",
        }
    ]
    assert score_ner(path, [["B-PER", "O", "O", "O"], ["O"] * 4])["recall"] == 0.5


def test_rows_of_questions_are_read_back(projected, tmp_path):
    (tmp_path / "de.txt").write_text("Mara wohnt in Neu-Delhi.\n")
    arguments = (CASES / "squad-one-answer-off/in.json", tmp_path / "de.txt", "hf-qa")

    lines, document = projected(*arguments), projected(*arguments, "out.json")

    assert json.loads(document.read_text()) == {"data": rows_of(lines)}
    assert rows_of(lines)[0] == {
        "id": "q1",
        "title": "t",
        "context": "Mara wohnt in Neu-Delhi.",
        "question": "WHO?",
        "answers": {"text": ["Mara"], "answer_start": [0]},
        "source_id": "q1",
        "source_text": "Mara lives in New\xa0Delhi now.",
        "source_question": "Who?",
    }
    labelled.convert_file(document, "hf-qa", output=tmp_path / "again.jsonl")
    assert rows_of(tmp_path / "again.jsonl") == rows_of(lines)
    assert score_qa(document, ["Mara", "Delhi"])["exact_match"] == 50
