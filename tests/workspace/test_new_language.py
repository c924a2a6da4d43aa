import pytest

from glotforge.catalogue import open_workspace
from glotforge.util.errors import ConfigError
from glotforge.workspace.creation import SAMPLE_DATA, create_workspace
from glotforge.workspace.new_language import draft_if_needed

ITALIAN = SAMPLE_DATA / "wikipedia" / "itwiki-sample.xml"


def test_a_draft_adds_to_a_file_without_rules_and_never_replaces_rules(tmp_path):
    create_workspace(tmp_path, "cpu")
    (tmp_path / "languages").mkdir()
    own = tmp_path / "languages" / "scn.toml"
    own.write_text('code = "scn"\nname = "Sicilianu"  # mine\n[segmentation]\nprefixes = "Dott"\n')

    assert draft_if_needed(tmp_path, "scn", ITALIAN) == own
    assert draft_if_needed(tmp_path, "scn", ITALIAN) is None
    assert draft_if_needed(tmp_path, "it", ITALIAN) is None

    sicilian = open_workspace(tmp_path).language("scn")
    assert (sicilian.segmentation.prefixes, sicilian.wikipedia.headings) == (("Dott",), ("Trama",))
    assert "# mine" in own.read_text()


@pytest.mark.parametrize(
    ("code", "remedy"), [("xx", "the wiki's URL"), ("../it", "URL"), ("Dutch", r"mean nl \(Dutch\)")]
)
def test_an_unknown_code_is_refused_and_nothing_is_written(tmp_path, code, remedy):
    create_workspace(tmp_path, "cpu")

    with pytest.raises(ConfigError, match=f"no Wikipedia with the code.*{remedy}"):
        draft_if_needed(tmp_path, code, ITALIAN)
    assert not (tmp_path / "languages").exists()
