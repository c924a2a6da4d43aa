import pytest

from glotforge.languages import get_language
from glotforge.languages.codes import standard_code, wikipedias
from glotforge.util.errors import ConfigError
from glotforge.workspace.creation import create_workspace
from tests.support.workspaces import configure


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *((written, "de") for written in (" DE ", "deu", "GER", "de-AT", "de_ch", "deu_Latn", "de-Latn-DE")),
        ("es-419", "es"),
        ("zh-Hant-TW", "zh"),
        ("hau", "ha"),
        ("swh_Latn", "sw"),
        ("nb-NO", "no"),
        ("ZH_yue", "zh-yue"),  # A wiki of its own, not a region of zh.
        ("nds-NL", "nds-nl"),
        ("als", "als"),  # Wikipedia's code for Alemannic is NLLB's for Albanian.
        ("als_Latn", "sq"),
        ("XX-yy", "xx-yy"),
        ("de-simple", "de-simple"),
    ],
)
def test_spellings_of_a_code(written, code):
    assert standard_code(written, ()) == code


def test_no_code_names_two_wikis():
    codes = [code for wiki in wikipedias().values() for code in (wiki.code, *wiki.other_codes)]

    assert len(codes) == len(set(codes))


def test_a_dropped_region_is_announced(caplog):
    assert get_language("zh_TW").nllb == "zho_Hans"
    assert "zh_TW is read as zh" in caplog.text


def test_a_real_wiki_without_a_file_is_told_how_to_get_one():
    with pytest.raises(ConfigError, match="Slovak with `glotforge add-language sk --dump FILE`"):
        get_language("slk")


def test_settings_take_any_spelling_unless_the_workspace_has_a_file_of_that_name(tmp_path):
    create_workspace(tmp_path, "cpu")
    wikis = {"wikis": ["ENG", "de_DE", "de", "pt-BR"]}
    assert configure(tmp_path, wikis).settings.wikis == ("en", "de", "pt")

    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "pt-br.toml").write_text('code = "pt-BR"\nname = "Brazilian Portuguese"\n')

    workspace = configure(tmp_path, wikis)
    assert workspace.settings.wikis == ("en", "de", "pt-br")
    assert workspace.language("pt_BR").name == "Brazilian Portuguese"
