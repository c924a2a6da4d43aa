"""A rating depends on what a reader sees, not on how the text is stored."""

from types import SimpleNamespace

import pytest

import glotforge
from glotforge.api.readability import find_jargon
from glotforge.catalogue import open_workspace
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.layout import blocks_of
from glotforge.tasks.readability.raters import rate_texts
from glotforge.workspace.creation import create_workspace

PLAIN = "The café staff delayed the final implementation."
STORED = "The cafe\u0301\xa0sta\ufb00  de\xadlayed the \ufb01nal im\xadple\u200bmen\u200dta\u2060tion.\u200e"
ITEMS = [
    "Wash your hands",
    "Cut the bread",
    "Boil an egg",
    "Set the table",
    "Call the kids",
    "Sit down and eat",
]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return open_workspace(create_workspace(tmp_path_factory.mktemp("w"), "sample")).root


def test_soft_hyphens_do_not_move_a_level(root):
    # 5 words and 12 syllables by the spelling rules: grade 0.39 * 5 + 11.8 * 2.4 - 15.59 = 14.68.
    # Grades -1.89 to 25.35 span the scale: 1 + 5 * 16.57 / 27.24.
    texts = ["The com\xadmit\xadtee de\xadlayed the im\xadple\xadmen\xadta\xadtion.", "\u200b"]
    assert glotforge.rate(texts, "en", model="flesch-kincaid", workspace=root) == [
        (4.041, "B2"),
        (None, None),
    ]


@pytest.mark.parametrize("name", FORMULAS)
def test_every_formula_reads_what_is_seen(name):
    assert FORMULAS[name].index(STORED, "en") == FORMULAS[name].index(PLAIN, "en")


def test_any_rater_is_given_what_is_seen():
    rater = SimpleNamespace(rate=lambda sentences, _: [1 + (each == PLAIN) for each in sentences])
    assert rate_texts(rater, [[STORED]], "en") == [(2, [2])]


def test_jargon_is_the_same_and_points_into_the_text_as_it_was_given(root):
    term = "oro\u2011an\xadtral\xa0\ufb01s\xadtula"
    text = f"\ufeffThe cafe\u0301 com\xadmit\xadtee saw an {term}."
    [jargon] = find_jargon([text], "en", workspace=root)
    assert jargon.spans == [(text.index(term), len(text) - 1, term, "rare-word")]


@pytest.mark.parametrize("mark", ["- ", "  * ", "•", "{}. ", "({}) ", "- [ ] ", ""])
@pytest.mark.parametrize("line_end", ["\n", "\r\n\r\n"])
def test_six_items_are_six_sentences(root, mark, line_end):
    listed = line_end.join(mark.format(number) + item for number, item in enumerate(ITEMS, 1))
    ratings = glotforge.rate([listed, ". ".join(ITEMS) + "."], "en", model="flesch-kincaid", workspace=root)
    assert ratings == [(1.098, "A1")] * 2


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("The committee met in\nParis, and voted\non it.", ["The committee met in Paris, and voted on it."]),
        (
            "Method\nWe asked forty people.\n\n---\n\nIt worked",
            ["Method", "We asked forty people.", "It worked"],
        ),
        ("You need:\n- eggs from\n  a farm\n- milk", ["You need:", "eggs from a farm", "milk"]),
        ("eggs\nmilk", ["eggs", "milk"]),
        ("・手を洗う\n・パンを切る", ["手を洗う", "パンを切る"]),
        ("3. Oktober ist frei.", ["3. Oktober ist frei."]),
    ],
)
def test_layout_ends_a_sentence_and_wrapping_does_not(text, blocks):
    assert blocks_of(text) == blocks
