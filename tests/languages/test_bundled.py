import shutil
import tomllib
from pathlib import Path

import pytest

from glotforge.languages import get_language, known_languages
from glotforge.languages.loader import BUNDLED
from glotforge.text.language_check import LanguageCheck
from glotforge.text.segmentation import load_splitter
from glotforge.util.hashing import digest
from glotforge.wikipedia.plots import PlotFinder

PAGES = tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
OF_MULTISO = ["de", "en", "es", "fa", "fr", "it", "ja", "pt", "sv", "tr", "uk", "zh"]
# What the current release puts into the fingerprints of segmented_narratives and stories.
RELEASED = {
    "de": "a310bdd177db",
    "en": "658a94363908",
    "es": "c077e862343e",
    "fa": "a3bc43ce2e34",
    "fr": "b6ba48122f67",
    "hu": "3e4ecd28d212",
    "it": "963c88c22cbe",
    "ja": "7e833c67787f",
    "pt": "f4fef2c59f4f",
    "sv": "65891f3bdb95",
    "tr": "612c98497d17",
    "uk": "2a59ebb2b8d3",
    "zh": "3c95a974b0f7",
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
    """A changed entry, or a new key in the schema, makes every user build these again."""
    language = get_language(code)
    parts = ("segmentation", "identified_as")

    assert (
        digest([language.model_dump(include={"script", "spaces", part}) for part in parts])[:12]
        == RELEASED[code]
    )


@pytest.mark.parametrize("code", known_languages())
def test_a_bundled_file_passes_the_checks_of_a_users_own(code, tmp_path):
    shutil.copy(BUNDLED / f"{code}.toml", tmp_path)

    assert get_language(code, tmp_path) == get_language(code)
