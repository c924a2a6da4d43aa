"""Span files as other tools write them. `cases` has one folder for each kind."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from glotforge import score_ner
from glotforge.api.labelled import convert_file
from glotforge.spans.files import in_order_of, read_labelled
from glotforge.spans.reading import Reading
from glotforge.util.errors import InputError
from pipelines.cli import app

CASES = Path(__file__).parent / "cases"
TEXT = "Mara left Oslo"
TOKENS = TEXT.split()
BOTH = [("Mara", "PER"), ("Oslo", "LOC")]
SPANS = [{"start": 0, "end": 4, "label": "PER"}, {"start": 10, "end": 14, "label": "LOC"}]
REGIONS = [{"start": s["start"], "end": s["end"], "labels": [s["label"]]} for s in SPANS]
ANNOTATION = {
    "result": [{"value": {"choices": ["news"]}}, {"type": "relation"}, *({"value": r} for r in REGIONS)]
}
PAIR = [TEXT, {"entities": [[0, 4, "PER"], [10, 14, "LOC"]]}]
CONLLU = "".join(f"{n}\t{token}\t_\t_\t_\t_\t0\t_\t_\t{{}}\n" for n, token in enumerate(TOKENS, 1))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="a.txt"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / name

    return save


def marked(path, **options):
    passages = read_labelled(path, reading=Reading(**options)).passages
    return [[(each.text[m.start : m.end], m.label) for m in each.mentions] for each in passages]


@pytest.mark.parametrize(
    ("case", "options", "spans", "remark"),
    [
        ("alternative-tags-with-commas", "", [(0, 13, "corporation")], "line 1: a token has several tags"),
        ("bmes-tags", "", [(0, 3, "NAME"), (4, 5, "LOC")], ""),
        ("chunk-column-read-as-entities", "--tag-column 4", [(0, 4, "PER"), (13, 22, "LOC")], ""),
        ("header-row", "", [(0, 4, "PER"), (10, 14, "LOC")], ""),
        (
            "hugging-face-rows",
            "--classes O,B-PER,I-PER,B-ORG,I-ORG,B-LOC",
            [(0, 4, "PER"), (10, 14, "LOC")],
            "",
        ),
        ("label-studio-json", "", [(0, 4, "PER")], ""),
        ("nested-tag-columns", "", [(4, 17, "ORG"), (24, 28, "PER")], "Column 2 was read"),
        ("nested-tag-columns", "--tag-column 3", [(12, 17, "LOC")], ""),
        ("prodigy-rejected-rows", "", [(0, 3, "PER")], "line 1: a text that was rejected"),
        ("spacy-files", "", [(0, 4, "PER"), (10, 14, "LOC")], ""),
        ("squad-one-answer-off", "", [(0, 4, "answer"), (14, 23, "answer")], ""),
        ("tags-in-conllu-misc", "", [(0, 4, "PER"), (11, 15, "LOC")], ""),
        ("token-offsets-read-as-characters", "", [(10, 24, "Peop"), (34, 38, "Loc")], ""),
        ("utf16-offsets-in-uncased-scripts", "", [(8, 12, "PER"), (17, 21, "LOC")], "read as utf16"),
        (
            "utf16-offsets-in-uncased-scripts",
            "--offsets characters",
            [(9, 12, "PER"), (18, 21, "LOC")],
            "cuts",
        ),
        ("wikiann-language-prefix", "", [(0, 14, "PER"), (24, 28, "LOC")], ""),
    ],
)
def test_each_kind_of_file_is_converted(tmp_path, caplog, case, options, spans, remark):
    (source,), output = (CASES / case).iterdir(), tmp_path / "out.jsonl"
    arguments = ["convert", str(source), "--format", "jsonl", "-o", str(output), *options.split()]

    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0

    assert remark in caplog.text if remark else not caplog.text
    (passage,) = read_labelled(output, reading=Reading(offsets="characters")).passages
    assert [(m.start, m.end, m.label) for m in passage.mentions] == spans


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("chunk-column-read-as-entities", "'PER' is not a tag.*--tag-column"),
        ("hugging-face-rows", "--classes"),
    ],
)
def test_a_refusal_names_the_option_that_settles_it(case, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read_labelled(*(CASES / case).iterdir())


def test_an_appended_column_holds_the_predictions():
    assert score_ner(*sorted((CASES / "gold-and-predicted-columns").iterdir()))["f1"] == 0.5


@pytest.mark.parametrize(
    "content",
    [
        "Mara\tB-PER|B-ORG\nleft\tO\nOslo\tO,B-LOC\n",
        "id\tWord\tPOS\tNER tag\n1\tMara\tNN\tB-PER\n2\tleft\tVB\tO\n3\tOslo\tNN\tB-LOC\n",
        "Sentence #,Word,POS,Tag\nSentence: 1,Mara,NN,B-PER\n,left,VB,O\n,Oslo,NN,B-LOC\n",
        "Mara I-NC I-PER\nleft I-VC O\nOslo I-NC I-LOC\n",
        "Mara B-PER B-NP\nleft O B-VP\nOslo B-LOC B-NP\n",
        "Mara O B-PER\nleft O O\nOslo B-LOC B-LOC\n",
        CONLLU.format("NE=U-PER", "_", "SpaceAfter=No|NE=U-LOC"),
        CONLLU.format("B-PER|SpaceAfter=No", "O", "B-LOC"),
        [{"data": {"body": TEXT}, "annotations": [{"was_cancelled": True, "result": []}, ANNOTATION]}],
        {"data": {"text": TEXT}, "annotations": [{"result": []}, ANNOTATION | {"ground_truth": True}]},
        [{"text": TEXT, "ner": REGIONS, "annotator": 1, "annotation_id": 2}],
        {"text": TEXT, "answer": "accept", "spans": [*SPANS, {"start": 5, "end": 9, "answer": "reject"}]},
        PAIR,
        json.dumps([PAIR], indent=1),
        json.dumps({"classes": ["PER"], "annotations": [PAIR]}, indent=1),
        {"text": TEXT, "ents": SPANS, "tokens": [{"start": a, "end": a + 4} for a in (0, 5, 10)]},
        {"text": TEXT, "spans": {"sc": SPANS}},
        [
            {
                "paragraphs": [
                    {
                        "sentences": [
                            {
                                "tokens": [
                                    {"orth": a, "ner": b}
                                    for a, b in zip(TOKENS, ["U-PER", "O", "U-LOC"], strict=True)
                                ]
                            }
                        ]
                    }
                ]
            }
        ],
        {"tokens": TOKENS, "ner_tags": ["B-PER", "O", "B-LOC"], "langs": ["en"] * 3, "spans": ["PER: Mara"]},
        {"tokens": TOKENS, "spans": [[0, 1, "PER"], [2, 3, "LOC"]]},
        {"tokens": TOKENS, "spans": SPANS},
        {"tokens": TOKENS, "labels": ["B-PER", "O", "B-LOC"]},
        {"sentence": TEXT, "spans": SPANS, "data": {"from": "news"}, "context": "", "question": ""},
        {"text": "Åse’s Mara left Oslo", "spans": [[9, 13, "PER"], [19, 23, "LOC"]]},
    ],
)
def test_other_files_of_each_kind_give_the_same_spans(saved, content):
    is_json = not isinstance(content, str) or content[0] in "[{"
    assert marked(saved(content, "a.json" if is_json else "a.txt")) == [BOTH]


def test_a_table_is_cut_into_sentences_by_their_ids(saved):
    table = 'sentence_id,words,labels\n0,Mara,B-PER\n0,",",O\n1,Oslo,B-LOC\n'
    assert marked(saved(table, "a.csv")) == [BOTH[:1], BOTH[1:]]


@pytest.mark.parametrize(
    "content",
    ["Mara PER B-NP\nleft O B-VP\nOslo LOC B-NP\n", "Mara B-NP PER\n", "Mara PER O\nleft O O\nOslo LOC O\n"],
)
def test_bare_labels_are_not_passed_over_for_another_column(saved, content):
    with pytest.raises(InputError, match="'PER' is not a tag"):
        marked(saved(content))


def test_a_tables_predictions_are_scored_and_not_its_copy_of_the_gold_tags(saved):
    table = saved("sentence_id,word,label,prediction\n1,Mara,B-PER,B-PER\n1,Oslo,B-LOC,B-ORG\n", "a.csv")
    assert score_ner(saved("Mara B-PER\nOslo B-LOC\n"), table)["f1"] == score_ner(table, table)["f1"] == 0.5


def test_a_file_without_spans_is_announced_with_what_was_not_read(saved, caplog):
    convert_file(saved({"text": TEXT, "label": [], "marks": SPANS}), "jsonl")
    assert "marks no spans at all. Not read as spans: 'marks'" in caplog.text


def test_conll_can_hold_class_numbers(saved):
    path = saved("Mara 1\n# 0\nOslo 2\n")
    assert marked(path, classes=["O", "B-PER", "B-LOC"]) == [BOTH]
    with pytest.raises(InputError, match="line 3: there is no class 2"):
        marked(path, classes=["O", "B-PER"])


def test_a_new_scheme_leaves_the_rest_of_the_misc_column(saved, capsys):
    convert_file(saved(CONLLU.format("NE=B-PER|SpaceAfter=No", "NE=O", "NE=B-LOC")), "bilou")
    assert capsys.readouterr().out == CONLLU.format("NE=U-PER|SpaceAfter=No", "NE=O", "NE=U-LOC") + "\n"


def test_offsets_that_fit_two_ways_are_never_read_in_silence(saved, caplog):
    tokens = saved({"text": TEXT, "tokens": TOKENS, "spans": [[0, 1, "PER"], [2, 3, "LOC"]]})
    with pytest.raises(InputError, match="--offsets tokens"):
        marked(tokens)
    assert marked(tokens, offsets="tokens") == [BOTH]
    unspaced = saved({"text": "😀北京很大", "spans": [[2, 4, "LOC"]]})
    assert marked(unspaced) == [[("京很", "LOC")]]
    assert "--offsets utf16" in caplog.text
    assert marked(unspaced, offsets="utf16") == [[("北京", "LOC")]]


@given(st.lists(st.text("aéل😀", min_size=1, max_size=4), min_size=1, max_size=5), st.data())
def test_offsets_in_any_named_unit_find_their_word(tmp_path_factory, words, data):
    n, path = data.draw(st.integers(0, len(words) - 1)), tmp_path_factory.getbasetemp() / "units.jsonl"
    before = "".join(f"{word} " for word in words[:n])
    for unit, encoding, width in (("utf16", "utf-16-be", 2), ("bytes", "utf-8", 1)):
        offsets = [len(text.encode(encoding)) // width for text in (before, before + words[n])]
        path.write_text(json.dumps({"text": " ".join(words), "spans": [[*offsets, "X"]]}))
        assert marked(path, offsets=unit) == [[(words[n], "X")]]


def test_an_answer_that_is_a_little_off_is_moved_and_one_that_is_absent_refused(saved, caplog):
    def asked(text):
        answers = {"text": [text], "answer_start": [8]}
        return saved({"id": "q", "context": "Oslo, not Oslo", "question": "Where?", "answers": answers})

    assert read_labelled(asked("Oslo")).passages[0].mentions[0].start == 10
    assert "was found nearby (1 in all)" in caplog.text
    with pytest.raises(InputError, match="not 'Rome'"):
        read_labelled(asked("Rome"))


def test_a_task_that_nobody_labelled_is_no_text_without_entities(saved):
    path = saved([{"data": {"text": TEXT}, "annotations": [], "predictions": [ANNOTATION]}], "a.json")
    assert read_labelled(path, labelled=False).passages[0].text == TEXT
    with pytest.raises(InputError, match="has no texts"):
        read_labelled(path)


@pytest.mark.parametrize(
    ("source", "target", "texts"),
    [
        (
            "blank-line-in-target/src.conll",
            "Mara ging\n\nOslo ist kalt\n\n",
            ["Mara ging", "", "Oslo ist kalt"],
        ),
        (
            "blank-line-in-target/src.conll",
            "Sie ging.\n\nEr sang.\n\nEs ist kalt.\n",
            ["Sie ging.", "Er sang.", "Es ist kalt."],
        ),
        ("prodigy-rejected-rows/in.jsonl", "Mara ging.\nJon kam.\n", ["Jon kam."]),
        ("prodigy-rejected-rows/in.jsonl", "Jon kam.\n", ["Jon kam."]),
    ],
)
def test_a_targets_lines_stay_with_their_sources(saved, source, target, texts):
    paired = in_order_of(read_labelled(CASES / source), read_labelled(saved(target), labelled=False))
    assert [passage.text for passage in paired] == texts
