"""Expected texts are what MediaWiki shows a reader, less notes and pictures."""

from functools import cache

import pytest

from glotforge.languages import get_language
from glotforge.wikipedia.plots import PlotFinder, Rejection


@cache
def finder(code):
    return PlotFinder(get_language(code))


def plot_of(section, code="en"):
    return finder(code).find("Salt", f"== {get_language(code).wikipedia.headings[0]} ==\n{section}")


@pytest.mark.parametrize(
    ("code", "wikitext", "text"),
    [
        ("en", "He runs.<REF name=a>x</REF>She <ref name=b / >hides <ref>y</ref>.", "He runs. She hides."),
        ("en", "He runs.\n<ref>x</ref>\nShe hides.", "He runs. She hides."),
        ("en", "He runs.</br>She hides.\n* a list", "He runs. She hides."),
        ("en", "The ''Kestrel'''s mate and '''Ann''''s dog.", "The Kestrel's mate and Ann's dog."),
        ("en", "''Salt'' follows ''Pepper''.", "Salt follows Pepper."),
        (
            "en",
            "Type <nowiki>[[a]] ''b''</nowiki> if x < 3 &amp;lt; &notice;.",
            "Type [[a]] ''b'' if x < 3 &lt; &notice;.",
        ),
        (
            "en",
            "See [[It: Chapter Two]], [[:Category:X|this]] and [http://a.b that][http://c.d].",
            "See It: Chapter Two, this and that.",
        ),
        (
            "en",
            "He sails to [[Spain and [[Rome|the city]] or [[Cairo].",
            "He sails to Spain and the city or Cairo.",
        ),
        (
            "en",
            "{{PAGENAME}} is {{convert|5|to|7|mi|km}} off, {{cvt|6|ft|2|in|m}} up.",
            "Salt is 5 to 7 mi off, 6 ft 2 in up.",
        ),
        ("en", "{{nihongo||塩|Shio}} meets {{ill|Ann|de|Anna|lt={{small|Annie}}}}.", "Shio meets Annie."),
        ("en", "Ann ({{IPA|a}}; played by Bo, {{audio|a.ogg}}) waits.", "Ann (played by Bo) waits."),
        ("en", "'''Act one'''<br>\nHe runs.", "He runs."),
        ("en", "''For the book, see [[Salt|''Salt'']].''\nHe runs.", "He runs."),
        ("en", "Note: this follows the long cut.\n\nIt has three acts:\n# One\nHe runs.", "He runs."),
        (
            "en",
            ":{|\n| a cell.\n\n{|\n|b\n|}\nmore.\n|}\n<gallery>\nA.jpg|A. \n</gallery>He runs.",
            "He runs.",
        ),
        (
            "en",
            "{{Odd banner\n|a=b\n\n|c=d}}\n[[image:a.jpg|thumb|A\n\n[[b]] [http://c.d e]]]\nHe runs.",
            "He runs.",
        ),
        ("en", "{{Main|never closed\nHe runs.", "He runs."),
        ("en", "<div>He reads a note.{{quote|Go home.}}He goes.</div>", "He reads a note."),
        ("fr", "{{...}}\nLe {{date|02|4|1950}}, l'''Odyssée'' part !", "Le 2 avril 1950, l'Odyssée part !"),
        (
            "fr",
            "Le {{date|2 mai 1950|en France}}, {{Mme|Roy}} a {{unité|5|km|2}}.",
            "Le 2 mai 1950, Mme Roy a 5 km².",
        ),
        (
            "fr",
            "Au {{XIXe siècle}}, {{Lien|trad=Ann|fr=Anne}} dit {{citation|non}}.",
            "Au XIXe siècle, Anne dit « non ».",
        ),
        (
            "es",
            "El {{fecha|2|4|1950}} llegan {{FORMATONÚMERO:340}}.{{cita requerida}}",
            "El 2 de abril de 1950 llegan 340.",
        ),
        ("it", "{{Trama}}\n[[IMMAGINE:a.jpg|thumb|b]]Lui corre.\n{{Finetrama}}", "Lui corre."),
        ("uk", "Він іде до {{нп|Гаю|міста|en|Grove}}.", "Він іде до міста."),
        ("fa", "او DVD&zwnj;ها را می‌برد.", "او DVD‌ها را می‌برد."),
        ("ja", "<ruby>星<rp>（<rt>ほし<rp>）</ruby>の町（{{IPA|a}}）へ行く。", "星の町へ行く。"),
        (
            "zh",
            "-{H|zh-cn:甲;zh-tw:乙}-他叫-{{{lang|en|Bo}}}-，开-{A|zh-cn:[[的士]];zh-tw:計程車}-。",
            "他叫Bo，开的士。",
        ),
    ],
)
def test_renders_what_a_reader_sees(code, wikitext, text):
    plot = plot_of(wikitext, code)

    assert (plot.text, plot.dropped_templates) == (text, ())


def test_counts_only_unknown_templates_inside_the_paragraph():
    plot = plot_of(
        "{{Banner}}\nHe pays {{Old_Money|5}} for <math>x</math>.{{efn|{{odd}}}}\n{{Navbox}}\n\n{{later}} x."
    )

    assert plot.text == "He pays for."
    assert plot.dropped_templates == ("old money", "math element")


@pytest.mark.parametrize(
    ("code", "raw", "text"),
    [
        (
            "es",
            "=== Parte I ===\nElla huye.[4]\u200b[a]\u200b Él la sigue , solo.\nOtro día.",
            "Ella huye. Él la sigue, solo.",
        ),
        (
            "pt",
            "Ela foge.[carece de fontes?]Ele volta para casa.Depois dorme.",
            "Ela foge. Ele volta para casa. Depois dorme.",
        ),
        (
            "en",
            "Part one\nRam [Dilip Kumar] () waits . . . and waits.<br>",
            "Ram [Dilip Kumar] waits . . . and waits.",
        ),
        (
            "zh",
            "<onlyinclude></onlyinclude>\n故事大綱：\n-{小羊}-（）遇見賈德（，勞倫斯飾）。",
            "小羊遇見賈德（勞倫斯飾）。",
        ),
    ],
)
def test_plain_text_gets_the_same_steps(code, raw, text):
    plot = finder(code).from_plain_text(raw)

    assert (plot.text, plot.rule, plot.kind) == (text, "plain_text", "unknown")


@pytest.mark.parametrize("raw", ["", " \n", "== References ==\nA book, 1990."])
def test_plain_text_without_prose_is_rejected(raw):
    assert finder("en").from_plain_text(raw) == Rejection("no_prose")
