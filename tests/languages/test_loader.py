import json
import pickle

import pytest

from glotforge.languages import get_language, known_languages
from glotforge.text.segmentation import load_splitter
from glotforge.util.errors import ConfigError
from glotforge.wikipedia.plots import PlotFinder

WIKIS = ["de", "en", "es", "fa", "fr", "hu", "it", "ja", "pt", "sv", "tr", "uk", "zh"]
DUTCH = 'code = "nl"\nname = "Dutch"\n[wikipedia]\nheadings = ["Verhaal"]\n'


@pytest.mark.parametrize("code", WIKIS)
def test_bundled_wikis_survive_pickling_and_dump_as_json(code):
    language = get_language(code.upper())

    assert pickle.loads(pickle.dumps(language)) == language
    assert "#REDIRECT" in json.loads(json.dumps(language.wikipedia.model_dump()))["redirects"]
    assert language.spaces == (code not in ("ja", "zh"))


def test_a_translation_target_needs_no_wiki():
    yoruba = get_language("yo")

    assert yoruba.wikipedia is None
    with pytest.raises(ConfigError, match=r"languages/yo\.toml"):
        PlotFinder(yoruba)


def test_four_lines_are_enough_to_read_a_new_wiki(tmp_path):
    (tmp_path / "nl.toml").write_text(DUTCH)
    dutch = get_language("nl", tmp_path)

    plot = PlotFinder(dutch).find(
        "Mist", "== Verhaal ==\nJan vaart {{nowrap|naar zee}}.{{efn|x}} Hij keert om."
    )

    assert dutch.wikipedia.weak_headings == ()
    assert load_splitter(dutch).split([plot.text]) == [["Jan vaart naar zee.", "Hij keert om."]]


def test_a_workspace_file_replaces_the_bundled_one(tmp_path):
    (tmp_path / "de.toml").write_text('code = "de"\nname = "Deutsch"\n')
    (tmp_path / "sk.toml").write_text('code = "sk"\nname = "Slovak"\n')

    assert set(known_languages(tmp_path)) - set(known_languages()) == {"sk"}
    assert get_language("de", tmp_path).name == "Deutsch"
    assert get_language("de", tmp_path / "absent").name == "German"


@pytest.mark.parametrize("code", ["xx", "_all_wikis", "../en", ""])
def test_an_unknown_code_lists_the_known_ones(code):
    with pytest.raises(ConfigError, match=r"Choose one of .*de, .*en, es"):
        get_language(code)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DUTCH.replace('"nl"', '"af"'), 'Write code = "nl"'),
        (DUTCH.replace("headings", "heading"), "Did you mean headings"),
        (DUTCH.replace('["Verhaal"]', "[]"), "headings is missing"),
        ('script = "Latn-ish"\n' + DUTCH, "not a Unicode script"),
        (DUTCH + '[wikipedia.templates]\nx = "{@dates}"', "is not a field"),
        (DUTCH + '[segmentation]\nsplitter = "spacy"', "segmentation.splitter"),
    ],
)
def test_mistakes_name_the_file_and_the_remedy(tmp_path, text, message):
    (tmp_path / "nl.toml").write_text(text)

    with pytest.raises(ConfigError, match=rf"nl\.toml.*{message}"):
        get_language("nl", tmp_path)
