import tomllib
from pathlib import Path

import pytest

from glotforge.languages import get_language, known_languages
from glotforge.text.language_check import LanguageCheck
from glotforge.text.segmentation import load_splitter
from glotforge.util.hashing import digest
from glotforge.wikipedia.plots import PlotFinder

PAGES = tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
OF_MULTISO = ["de", "en", "es", "fa", "fr", "it", "ja", "pt", "sv", "tr", "uk", "zh"]
# What the first release put into the fingerprints of narratives, segmented_narratives and stories.
RELEASED = {
    "de": "f04298138be1",
    "en": "7b7e908f3401",
    "es": "6c52879ed13e",
    "fa": "77f19dc109d9",
    "fr": "e23f67a8fe89",
    "hu": "055e7e8d5034",
    "it": "17c8b681f7d9",
    "ja": "55773281d189",
    "pt": "2d6f820e37f1",
    "sv": "0ccbe2d854f4",
    "tr": "45c3d541a31e",
    "uk": "bbc4adf9a2ea",
    "zh": "4eed9aa0fc16",
}


def test_every_wiki_beyond_the_paper_has_a_page_here():
    wikis = [code for code in known_languages() if get_language(code).wikipedia]

    assert sorted([*OF_MULTISO, *PAGES]) == wikis
    assert len(wikis) >= 24


@pytest.mark.parametrize("code", PAGES)
def test_a_page_gives_its_story(code):
    page, language = PAGES[code], get_language(code)
    infobox, heading, file, category, redirect = page["names"]
    wikitext = (
        f"{{{{{infobox}\n| a = b\n| c = d\n}}}}\n'''X'''\n\n== {heading} ==\n[[{file}:X.jpg|thumb|Y]]\n"
        f"{page['opening']} {' '.join(page['more'])}\n[[{category}:Z]]"
    )

    plot = PlotFinder(language).find("X", wikitext)

    assert (plot.kind, plot.dropped_templates) == ("film", ())
    assert load_splitter(language).split([plot.text]) == [[page["first"], *page["more"]]]
    assert LanguageCheck(language).drop_reason(plot.text) is None
    assert PlotFinder(language).find("X", f"{redirect} [[Y]]\n{wikitext}").reason == "redirect"


@pytest.mark.parametrize("code", RELEASED)
def test_partitions_that_a_release_built_stay_fresh(code):
    """A changed entry, or a new key in the schema, makes every user ingest the wiki again."""
    language = get_language(code)
    parts = ("wikipedia", "segmentation", "identified_as")

    assert (
        digest([language.model_dump(include={"script", "spaces", part}) for part in parts])[:12]
        == RELEASED[code]
    )
