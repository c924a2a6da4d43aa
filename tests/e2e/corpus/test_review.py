import shutil

from glotforge.lake.commits import PartitionId
from glotforge.stats.tables import text_of
from glotforge.tasks.corpus.report import multiso
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.sheets import fill_in
from tests.support.workspaces import configure, lake_of


def test_verdicts_reach_the_report_only_once_given_and_only_on_the_text_judged(tmp_path):
    create_workspace(tmp_path, "sample")
    workspace = configure(tmp_path, {"wikis": ["de"], "ingest.engine": "local", "review.stories": 4})

    def shown():
        assert run(workspace, assets=["review_verdicts"]).failures == []
        view = multiso.view({"corpus": [], **multiso.summarise(workspace)})
        return view["is_judged"], list(map(text_of, view["review"].rows[-1]))

    assert shown() == (False, ["all", "4", "0", "0", "not judged", "97"])
    first = tmp_path / "review" / "de.xlsx"
    second = shutil.copy(first, first.with_name("de, second judge.xlsx"))
    fill_in(first, {"C2": "valid", "C3": "invalid", "C4": "valid", "F4": "v0"})
    fill_in(second, {"C2": "valid"})

    assert shown() == (True, ["all", "4", "2", "0", "50.0", "97"])
    assert lake_of(workspace).commit(PartitionId("review_verdicts")).drops == {"story_changed": 1}
