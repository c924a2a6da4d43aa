import shutil

import pytest

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.languages import loader
from glotforge.util.errors import ConfigError
from glotforge.workspace.creation import SAMPLE_DATA, create_workspace
from glotforge.workspace.new_language import draft_if_needed
from pipelines.cli import app
from pipelines.runner import run
from tests.support.workspaces import tiny_workspace

ITALIAN = SAMPLE_DATA / "wikipedia" / "itwiki-sample.xml"


def test_a_draft_builds_the_stories_of_the_hidden_file(tmp_path, tiny_models, monkeypatch):
    def stories():
        workspace = open_workspace(root)
        assert run(workspace, assets=["stories"]).failures == []
        return {
            row["story_id"]: row["sentences"] for row in workspace.lake.rows(PartitionId("stories", "it"))
        }

    root = tiny_workspace(tmp_path / "w", tiny_models, wikis=["it"]).root
    expected = stories()
    bundled = shutil.copytree(loader.BUNDLED, tmp_path / "bundled", ignore=shutil.ignore_patterns("it.toml"))
    monkeypatch.setattr(loader, "BUNDLED", bundled)

    app(["add-language", "IT", "--dump", str(ITALIAN), "-w", str(root)], standalone_mode=False)

    drafted = open_workspace(root).language("it")
    assert (drafted.name, drafted.nllb, drafted.wikipedia.headings) == ("Italian", "ita_Latn", ("Trama",))
    built = stories()
    del built["it-6"]  # A director's page with a Trama. A draft has no signs of people.
    assert built == expected != {}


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
    ("code", "remedy"), [("xx", "the wiki's address"), ("../it", "address"), ("Dutch", r"mean nl \(Dutch\)")]
)
def test_an_unknown_code_is_refused_and_nothing_is_written(tmp_path, code, remedy):
    create_workspace(tmp_path, "cpu")

    with pytest.raises(ConfigError, match=f"no Wikipedia with the code.*{remedy}"):
        draft_if_needed(tmp_path, code, ITALIAN)
    assert not (tmp_path / "languages").exists()
