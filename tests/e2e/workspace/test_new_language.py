import shutil

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.languages import loader
from glotforge.workspace.creation import SAMPLE_DATA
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
