"""The user's own translations, as parallel text and as tables."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.languages import get_language
from glotforge.translation.given import ByFile, text_id
from glotforge.translation.shifts import find_shifted
from glotforge.util.errors import InputError

ENGLISH = ["Ann sees the sea.", "It rains in Bonn.", "She is 30 years old."]
GERMAN = ["Ann sieht das Meer.", "Es regnet in Bonn.", "Sie ist 30 Jahre alt."]
IDS = ["s:0", "s:1", "s:2"]


@pytest.fixture
def by_file(tmp_path):
    def write(name, lines, target="de", retokenise=False, **others):
        paths = {}
        for key, content in {"file": lines, **others}.items():
            paths[key] = tmp_path / (name if key == "file" else f"{key}.txt")
            paths[key].write_text("".join(f"{line}\n" for line in content))
        return ByFile("file", get_language("en"), get_language(target), **paths, retokenise=retokenise)

    return write


def numbered(count):
    """Sentences of many lengths, and translations that share only their length and one number."""
    draw = random.Random(1)
    sizes = [draw.randint(2, 30) for _ in range(count)]
    return [[f"{word * size}{101 + n}." for n, size in enumerate(sizes)] for word in ("word ", "Wort ")]


@pytest.mark.parametrize(
    ("name", "lines", "others"),
    [
        ("de.txt", GERMAN, {"originals": ENGLISH}),
        ("de.txt", [GERMAN[0], "—", *GERMAN[1:]], {"originals": [ENGLISH[0], "", *ENGLISH[1:]]}),
        ("de.txt", GERMAN[::-1], {"originals": ["More.", *ENGLISH], "index": [3, 2, 1]}),
        ("de.tsv", ["ID\tTranslation", *map("{}\t{}".format, IDS[::-1], GERMAN[::-1])], {}),
        ("de.csv", ["sentence_id,text", *map("{},{}".format, IDS, GERMAN)], {}),
        ("de.csv", ["id;translation", *map("{};{}".format, map(text_id, ENGLISH), GERMAN)], {}),
        (
            "de.jsonl",
            [json.dumps({"text": a, "translation": b}) for a, b in zip(ENGLISH, GERMAN, strict=True)],
            {},
        ),
    ],
)
def test_every_layout_gives_the_same_translations(by_file, name, lines, others):
    found = by_file(name, lines, **others).translate(ENGLISH, IDS)

    assert [(one.text, one.problem) for one in found] == [(text, None) for text in GERMAN]


def test_missing_empty_and_unfaithful_lines_are_named(by_file, caplog):
    translator = by_file("de.txt", [GERMAN[0], "", "Sie ist 40 Jahre alt."], originals=ENGLISH)

    found = translator.translate([*ENGLISH, "Rain falls."], [*IDS, "s:3"])

    assert [one.problem for one in found] == [None, "empty", "changes_number", "missing"]
    assert "1 empty translations: line 2" in caplog.text
    assert "lacks 1 of the sentences asked for: s:3" in caplog.text


def test_an_id_that_now_names_another_sentence_is_not_trusted(by_file):
    translator = by_file("de.tsv", ["id\ttext\ttranslation", f"s:0\t{ENGLISH[1]}\t{GERMAN[1]}"])

    assert [one[:2] for one in translator.translate(ENGLISH[:2], IDS[:2])] == [
        ("", "missing"),
        (GERMAN[1], None),
    ]


@pytest.mark.parametrize("is_table", [False, True])
def test_a_stretch_that_has_slid_is_named_and_not_used(by_file, caplog, is_table):
    english, german = numbered(30)
    slid, ids = [*german[:10], *german[11:20], "Ende.", *german[20:]], [f"s:{n}" for n in range(30)]
    if is_table:
        translator = by_file("de.tsv", ["id\ttranslation", *map("{}\t{}".format, ids, slid)])
    else:
        translator = by_file("de.txt", slid, originals=english)

    found = translator.translate(english, ids, check=False)

    assert [n for n, one in enumerate(found) if one.problem == "shifted"] == list(range(10, 20))
    assert f"line {11 + is_table} to line {20 + is_table}" in caplog.text


@pytest.mark.parametrize(
    ("lost", "said"), [(12, "shifted from about .*de.txt, line 1[23]"), (29, "line 30, or what")]
)
def test_a_lost_line_is_refused_with_its_place(by_file, lost, said):
    english, german = numbered(30)
    del german[lost]

    with pytest.raises(InputError, match=f"has 30 .* has 29.*{said}"):
        by_file("de.txt", german, originals=english).translate(english)


@given(st.lists(st.text(max_size=60), max_size=20))
def test_a_text_is_never_shifted_against_itself(lines):
    assert find_shifted({n: line for n, line in enumerate(lines) if line}, lines) == []


@pytest.mark.parametrize(
    ("name", "lines", "others", "said"),
    [
        ("de.txt", GERMAN, {}, "name the file that it translates"),
        ("de.txt", GERMAN, {"originals": ENGLISH, "index": [1, 2, 3]}, "line 3: '3' is not.*from 0 to 2"),
        ("de.txt", GERMAN, {"originals": ENGLISH, "index": [0, 1]}, "3 sentences.*2 numbers"),
        (
            "de.csv",
            ["id,translation", "a,Eins", "a,Zwei"],
            {},
            "line 3: 'a' has another translation in.*line 2",
        ),
    ],
)
def test_a_file_that_cannot_be_paired_is_refused(by_file, name, lines, others, said):
    with pytest.raises(InputError, match=said):
        by_file(name, lines, **others).translate(ENGLISH)


@pytest.mark.parametrize(
    ("retokenise", "tokens", "tags"),
    [(False, "I-EU iyenqaba .", "B-ORG O O"), (True, "I - EU iyenqaba .", "B-ORG I-ORG I-ORG O O")],
)
def test_a_labelled_file_brings_its_tokens_and_labels(by_file, retokenise, tokens, tags):
    originals = ["Rain O", "", "EU B-ORG", "refuses O", ". O"]
    zulu = ["I-EU B-ORG", "iyenqaba O", ". O"]
    translator = by_file("zu.conll", zulu, "zu", retokenise, originals=originals, index=[1])

    (found,), (labelled, absent) = (
        translator.translate(["EU refuses."]),
        translator.labelled(["EU refuses.", "Rain"]),
    )

    assert found.words(translator.target).tokens == labelled.tokens == tuple(tokens.split())
    assert (labelled.tags, absent) == (tags.split(), None)
    assert not by_file("de.txt", GERMAN, originals=ENGLISH).has_labels
