import bz2
import html
import json
import re
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.languages import get_language
from glotforge.wikipedia.plots import Plot, PlotFinder, Rejection

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]
FILM = "{{Infobox film|name=x}}\n"
PROSE = "A keeper finds a key."


@cache
def finder(code="en"):
    return PlotFinder(get_language(code))


def page_xml(wikitext):
    return f'<page><text xml:space="preserve">{escape(wikitext, {chr(34): "&quot;"})}</text></page>'.encode()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_known_kinds_of_fault(case):
    result = finder(case["language"]).find(case["title"], case["wikitext"])

    if case["text"] is None:
        assert isinstance(result, Rejection)
        return
    assert finder(case["language"]).may_hold_plot(page_xml(case["wikitext"]))
    assert result.dropped_templates == ()
    assert result.text == case["text"]


@pytest.mark.parametrize(
    ("page", "kind", "rule"),
    [
        (FILM + "==Making==\n====Plot====\n", "film", "infobox"),
        ("{{Template:infobox_Book\n|a=b}}\n== Story ==\n", "book", "infobox_weak_heading"),
        ("{{Infobox animanga/Header}}\n== PLOT: ==\n", "comic", "infobox"),
        ("{{Infobox poem}}[[Category:1950 novels]]\n==Plot==\n", "book", "category"),
        ("== ''[[Plot (narrative)|Plot]]''&nbsp;summary<ref>x</ref> ==\n", "unknown", "heading_only"),
    ],
)
def test_records_the_kind_and_the_rule(page, kind, rule):
    plot = finder().find("T", page + PROSE)

    assert (plot.text, plot.kind, plot.rule) == (PROSE, kind, rule)


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (" #redirect [[X]]\n==Plot==\n", "redirect"),
        (FILM + "==Cast==\n", "no_plot_heading"),
        (FILM + "<!--\n==Plot==\n-->", "no_plot_heading"),
        (FILM + "[[Category:1932 births]]\n==Plot==\n", "person"),
        ("{{Infobox film awards}}\n==Plot==\n", "not_a_work"),
        ("{{Battle\n| date = 1605\n| place = London\n}}\n==Plot==\n", "not_a_work"),
        ("==Story==\n", "not_a_work"),
        ("==Sequel==\n===Plot===\n", "not_a_work"),
        (FILM + "==Plot==\nTBA\n==Sequel==\n===Plot===\n", "no_prose"),
        (FILM + "==Plot==\nHe {{lang|fr|never closes. ", "broken_markup"),
        (FILM + "==Plot==\n" + "{{small|" * 13 + "x" + "}}" * 13, "markup_too_deep"),
        (FILM + "==Plot==\n" + "[[a]] " * 1001, "markup_too_complex"),
        (FILM + "==Plot==\n" + "word " * 4001, "paragraph_too_long"),
        (FILM + "==Plot==\n" + "x" * 2**21, "page_too_large"),
    ],
    ids=lambda value: value[:30],
)
def test_rejections_give_the_reason(page, reason):
    assert finder().find("T", page + PROSE) == Rejection(reason)


@pytest.mark.parametrize(
    ("code", "heading"),
    [
        ("tr", "FİLMİN KONUSU"),
        ("tr", "KİTABIN KONUSU"),
        ("fa", "خلاصهٔ داستان"),
        ("fa", "داستان فيلم"),
        ("zh", "-{剧情}-"),
    ],
)
def test_headings_match_in_any_spelling(code, heading):
    page = f"== {heading} ==\n{PROSE}"

    assert finder(code).find("T", page).text == PROSE
    assert finder(code).may_hold_plot(page_xml(page))


def test_the_quick_test_turns_away_other_pages():
    assert not finder().may_hold_plot(
        page_xml("Plot.\n== [[Gunpowder Plot]] ==\n{{a|b=Plot}}\n==Q & A==\nPlot")
    )


HEADING_PIECES = st.sampled_from(
    [
        "",
        " ",
        "<!-- a\n==b== -->",
        "<ref>a\nb</ref>",
        "''",
        "{{anchor|x}}",
        "<span id='a'></span>",
        "\t",
        "&nbsp;",
    ]
)


@settings(max_examples=300)
@given(st.lists(HEADING_PIECES, min_size=6, max_size=6), st.sampled_from(["", "Lead.\n", "Lead.\r\n"]))
def test_the_quick_test_never_misses_a_plot(pieces, lead):
    page = "{}{}={}={}Pl{}&#111;t{}=={}\n".format(lead, *pieces) + PROSE + FILM

    assert finder().may_hold_plot(page_xml(page)) or isinstance(finder().find("T", page), Rejection)


MARKUP = [
    *"{}[]|='<>&;:*-\n (),.",
    "{{",
    "}}",
    "[[",
    "]]",
    "''",
    "<ref>",
    "</ref>",
    "<!--",
    "-->",
    "word",
    "\x7f",
]
MARKUP += [
    "{{lang|fr|",
    "{{convert|1|",
    "{{formatnum:",
    "[http://a.b ",
    "-{",
    "}-",
    "{|",
    "|}",
    "<nowiki>",
    "&#",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKUP), max_size=30).map("".join), st.sampled_from(["en", "zh"]))
def test_any_markup_gives_tidy_text_or_a_reason(markup, code):
    heading = get_language(code).wikipedia.headings[0]

    result = finder(code).find("T", f"=={heading}==\nHe waits. {markup}")

    if isinstance(result, Plot):
        assert result.text == " ".join(result.text.split())
        assert not re.search(r"<ref>|<!--|\x7f", result.text)


@pytest.mark.parametrize(
    "unit",
    [
        "{{",
        "{{a|",
        "[[a|",
        "[http://a.b ",
        "{{a|[[b|}}",
        "http://a}|}}}[[",
        "<ref ",
        "<ref>",
        "<b ",
        "-{a:",
        "( ,",
        "\n=",
        "''a'",
    ],
)
@pytest.mark.parametrize("count", [40, 900, 30_000])
def test_pathological_markup_ends(unit, count):
    assert isinstance(finder("zh").find("T", "==剧情==\n他" + unit * count + "。"), Plot | Rejection)


def test_finds_the_plots_of_real_pages(reference_data):
    dump = bz2.decompress((reference_data / "wikipedia/enwiki-films-multistream.xml.bz2").read_bytes())
    pages = [page for page in re.findall(rb"<page>.*?</page>", dump, re.S) if finder().may_hold_plot(page)]
    texts = [html.unescape(re.search("<text[^>]*>(.*)</text>", page.decode(), re.S)[1]) for page in pages]

    results = [finder().find("T", text) for text in texts]
    plots = [result for result in results if isinstance(result, Plot)]

    # The data's README counts 56 plot sections. One only says what its film is based on.
    assert len(plots) == 55
    assert [result.reason for result in results if result.text and result not in plots] == ["not_a_story"]
    assert not any(re.search(r"[\[\]{}<>|]|''|&\w+;", plot.text) for plot in plots)
