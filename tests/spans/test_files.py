import gzip
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.api.labelled import convert_file
from glotforge.spans import LabelledSentence, Span, tags_in
from glotforge.spans.conll import read_conll
from glotforge.spans.files import read_labelled, write_passages
from glotforge.spans.passages import Mention, Passage, mentions_at, spans_at
from glotforge.util.errors import ConfigError, InputError

TEXT = "Ana Voicu left Oslo."
TOKENS = ["Ana", "Voicu", "left", "Oslo", "."]
SPANS = [{"start": 0, "end": 9, "label": "PER"}, {"start": 15, "end": 19, "label": "LOC"}]
SQUAD = {
    "version": "v2.0",
    "data": [
        {
            "title": "Ana",
            "paragraphs": [
                {
                    "context": TEXT,
                    "qas": [
                        {
                            "id": "q1",
                            "question": "Who?",
                            "answers": [{"answer_start": 0, "text": "Ana Voicu"}],
                        },
                        {"id": "q2", "question": "Why?", "answers": [], "is_impossible": True},
                    ],
                }
            ],
        }
    ],
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="a.txt"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / name

    return save


def phrases(passage, mentions):
    return [(passage.text[mention.start : mention.end], mention.label) for mention in mentions]


@pytest.mark.parametrize(
    "row",
    [
        {"text": TEXT, "spans": SPANS},
        {"Text": TEXT, "entities": [[0, 10, "PER"], ["15", 19.0, "LOC"]]},
        {"text": TEXT, "label": [[0, 9, "PER"], [15, 19, "LOC"]]},
        {"text": TEXT, "label": "travel", "spans": SPANS, "tokens": [{"text": token} for token in TOKENS]},
        {"tokens": TOKENS, "ner_tags": ["B-PER", "L-PER", "O", "U-LOC", "O"]},
        {"text": TEXT, "spans": None, "problem": "spans_overlap", "partial": {"spans": SPANS}},
    ],
    ids=["ours", "spacy", "doccano", "prodigy", "tags", "failed"],
)
def test_each_tools_rows_give_the_same_spans(saved, row):
    (passage,) = read_labelled(saved(row)).passages

    assert (passage.text, passage.problem) == (TEXT, row.get("problem"))
    assert phrases(passage, passage.spans) == [("Ana Voicu", "PER"), ("Oslo", "LOC")]


def test_oneie_counts_tokens_and_names_arguments_by_id(saved):
    event = {"event_type": "Movement", "trigger": {"start": 2, "end": 3, "text": "left"}}
    row = {
        "sentence": TEXT,
        "tokens": TOKENS,
        "entity_mentions": [{"id": "e1", "start": 0, "end": 2, "entity_type": "PER"}],
        "event_mentions": [{**event, "arguments": [{"entity_id": "e1", "role": "Artifact"}]}],
    }

    (passage,) = read_labelled(saved(row)).passages

    assert phrases(passage, passage.mentions) == [
        ("Ana Voicu", "PER"),
        ("left", "Movement"),
        ("Ana Voicu", "Artifact"),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": TEXT}, "no spans, events or questions"),
        ({"text": TEXT, "spans": None}, "no spans, events or questions"),
        ({"text": TEXT, "spans": "PER"}, "Write a list"),
        ({"text": TEXT, "spans": [3]}, "3 is not a JSON object"),
        ({"text": TEXT, "spans": [[15, 21, "LOC"]]}, "does not fit a text of 20 characters"),
        ({"text": TEXT, "spans": [[3, 4, "LOC"]]}, "characters 3 to 4 are ' '"),
        ({"text": TEXT, "spans": [[0, 2.5, "LOC"]]}, "whole number"),
        ({"text": TEXT, "spans": [{"start": 0, "end": 3}]}, "no label field"),
        ({"text": TEXT, "spans": [{**SPANS[1], "end": 18, "text": "Oslo"}]}, "are 'Osl', not 'Oslo'"),
        ({"text": TEXT, "spans": [[0, 3, "PER"]] * 2001}, "more than 2,000 spans"),
        ({"text": TEXT, "spans": [], "tokens": ["Ana"]}, "do not spell the text"),
        ({"text": TEXT, "events": [{"type": "Move"}]}, "no trigger"),
        ({"tokens": TOKENS, "tags": ["O"]}, "differ in length"),
    ],
)
def test_a_fault_is_named_with_its_line(saved, row, message):
    with pytest.raises(InputError, match=f"line 2.*{message}"):
        read_labelled(saved(json.dumps({"text": "", "spans": []}) + "\n" + json.dumps(row)))


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Rain falls.\n", ["Rain falls."]),
        ("Rain falls.\n\nSnow melts.\n", ["Rain falls.", "Snow melts."]),
        ("rain falls\nthe snow melts\n", ["rain falls", "the snow melts"]),
        ("雨が降る。\n雪が降る。\n", ["雨が降る。", "雪が降る。"]),
        ("Rain\nfalls\n.\n", ["Rain falls."]),
        ("[\nRain\n]\n", ["[Rain]"]),
        ("Rain _\nfalls _\n\nSt. _\n", ["Rain falls", "St."]),
        ('[\n {\n  "text": "Rain", "spans": 7\n }\n]\n', ["Rain"]),
    ],
)
def test_unlabelled_text_is_told_from_tokens(saved, content, texts):
    assert [passage.text for passage in read_labelled(saved(content), labelled=False).passages] == texts


def test_fields_that_only_share_a_name_with_labels_pass_through(saved):
    own = {"tags": ["news"], "label": "travel", "problem": "2 + 2", "sentence": 4, "tokens": 5}

    (passage,) = read_labelled(saved({"text": TEXT, "spans": [{**SPANS[0], "type": "name"}], **own})).passages

    assert (passage.fields, passage.problem, passage.spans[0].fields) == (own, None, {"type": "name"})


def test_a_pipe_is_read_once():
    reading, writing = os.pipe()
    os.write(writing, b"Oslo B-LOC\n")
    os.close(writing)

    assert read_labelled(f"/dev/fd/{reading}").passages[0].spans == (Mention(0, 4, "LOC"),)
    os.close(reading)


def test_squad_survives_a_trip_through_json_lines(saved, tmp_path):
    (tmp_path / "squad.gz").write_bytes(gzip.compress(json.dumps(SQUAD, indent=1).encode("utf-16")))

    convert_file(tmp_path / "squad.gz", "jsonl", output=tmp_path / "rows.jsonl")
    convert_file(tmp_path / "rows.jsonl", "SQuAD", output=tmp_path / "back.json")

    assert json.loads((tmp_path / "back.json").read_text()) == SQUAD
    with pytest.raises(InputError, match="line 1: not valid JSON"):
        read_labelled(saved(json.dumps(SQUAD)[:-9]))


def test_squad_in_a_markdown_fence_is_still_squad(saved):
    fenced = saved(f"```json\n{json.dumps(SQUAD, indent=1)}\n```\n", "fenced.json")

    assert read_labelled(fenced).passages == read_labelled(saved(SQUAD)).passages


def test_conll_keeps_comments_documents_and_marks_through_json_lines(saved, tmp_path, capsys):
    head = "-DOCSTART- O\n\n# id = 7\n# projection_problem = too_long\n"
    conll = head + """# partial = ["Oslo B-LOC", "'s O"]\n\n"""

    convert_file(saved(conll), "jsonl", output=tmp_path / "rows.jsonl")
    convert_file(tmp_path / "rows.jsonl", "conll")

    assert json.loads((tmp_path / "rows.jsonl").read_text())["spans"] is None
    assert capsys.readouterr().out == conll
    convert_file(saved(head + "Oslo B-LOC\n's O\n\n"), "conll")
    assert capsys.readouterr().out == conll


@given(st.lists(st.text('ab#"\\[],é\x01', min_size=1), min_size=1, max_size=4))
def test_a_failed_sentence_is_only_comments_and_is_read_back_whole(tmp_path_factory, tokens):
    path = tmp_path_factory.mktemp("failed") / "a.conll"
    whole = Passage.of_sentence(LabelledSentence(("Oslo",), (Span(0, 1, "LOC"),)))
    failed = Passage.of_sentence(LabelledSentence(tuple(tokens), (Span(0, 1, "X"),)), problem="too_long")

    write_passages([failed, whole, failed], path, "bio")

    lines = path.read_text(encoding="utf-8").split("\n")
    assert [line for line in lines if line and not line.startswith("# ")] == ["Oslo B-LOC"]
    assert read_labelled(path).passages == [failed, whole, failed]
    assert [sentence.tokens for sentence in read_conll(path)] == [("Oslo",)]


def test_a_span_inside_a_word_cuts_the_word_with_a_notice(saved, capsys, caplog):
    convert_file(saved({"text": "Obamas Rede", "spans": [[0, 5, "PER"]]}), "bio")

    assert capsys.readouterr().out == "Obama B-PER\ns O\nRede O\n\n"
    assert "line 1: the span 'Obama' cuts a word (1 in all)" in caplog.text


@pytest.mark.parametrize(
    ("content", "name", "error", "message"),
    [
        ({"text": TEXT, "spans": [[0, 9, "PER"], [0, 3, "NAME"]]}, "bio", InputError, "spans that overlap"),
        ({"text": TEXT, "spans": [[0, 9, "A PERSON"]]}, "bio", InputError, "a label with a space"),
        (SQUAD, "bio", InputError, "paragraph 1: CoNLL cannot hold events or questions"),
        ("Oslo B-LOC\n", "squad", InputError, "holds only answers"),
        ("Oslo B-LOC\n", "xml", ConfigError, "Choose from bio"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(saved, content, name, error, message):
    with pytest.raises(error, match=message):
        convert_file(saved(content), name)


@pytest.mark.parametrize(
    ("scheme", "tags"),
    [
        ("bio", "B-A I-A B-A B-B O"),
        ("iob1", "I-A I-A B-A I-B O"),
        ("bioes", "B-A E-A S-A S-B O"),
        ("bilou", "B-A L-A U-A U-B O"),
    ],
)
def test_schemes(scheme, tags):
    assert tags_in(scheme, [Span(0, 2, "A"), Span(2, 3, "A"), Span(3, 4, "B")], 5) == tags.split()


@given(st.text("ab '.-字\u0301\xa0\n😀", min_size=1, max_size=12), st.data())
def test_any_offsets_fall_on_the_edges_of_words(text, data):
    edges = st.sampled_from([n for n, character in enumerate(text + "x") if not character.isspace()])
    pairs = data.draw(st.lists(st.tuples(edges, edges), max_size=3))
    passage = Passage(text + "x", tuple(Mention(min(pair), max(pair) + 1, "A") for pair in pairs))

    assert mentions_at(passage.words, spans_at(passage.words, passage.spans)) == passage.spans


def test_no_field_of_spans_hides_another(saved):
    (passage,) = read_labelled(saved({"text": TEXT, "spans": [], "entities": [[0, 9, "PER"]]})).passages

    assert passage.spans == (Mention(0, 9, "PER"),)
    with pytest.raises(InputError, match="give different spans"):
        read_labelled(saved({"text": TEXT, "spans": SPANS, "entities": [[0, 9, "PER"]]}))


@pytest.mark.parametrize(
    ("format_name", "name"),
    [("jsonl", "x.csv"), ("hf-ner", "x.CSV.gz"), ("hf-qa", "x.tsv"), ("squad", "x.xls"), ("bio", "x.csv")],
)
def test_a_name_that_promises_a_table_gets_nothing_else(tmp_path, format_name, name):
    with pytest.raises(InputError, match=f"{name} names a table, but the format {format_name} "):
        write_passages([Passage(TEXT)], tmp_path / name, format_name)

    assert not list(tmp_path.iterdir())


def test_conll_may_be_named_tsv(tmp_path):
    write_passages([Passage("Oslo", (Mention(0, 4, "LOC"),))], tmp_path / "x.tsv", "bio")

    assert (tmp_path / "x.tsv").read_text().split() == ["Oslo", "B-LOC"]
