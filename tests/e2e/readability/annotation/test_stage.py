import pytest

from glotforge.lake.commits import PartitionId
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.report import ratings as section
from pipelines.runner import run
from tests.support.workspaces import lake_of, tiny_workspace


def test_each_submission_reaches_the_table_and_the_report(tmp_path, tiny_models, store):
    workspace = tiny_workspace(tmp_path, tiny_models)
    easy, hard = sentences = [Sentence("1", "en", "Easy.", ""), Sentence("2", "en", "Arduous.", "")]

    def built():
        assert run(workspace, assets=["ratings"]).failures == []
        return [
            (row["text"], row["rating"], row["raters"])
            for row in lake_of(workspace).sorted_rows(PartitionId("ratings"))
        ]

    assert built() == []
    store.prepare(sentences)
    store.submit("ann", [(easy, 1), (hard, 4)])
    store.submit("bo", [(easy, 2), (hard, 5)])
    assert built() == [("Easy.", 1.5, 2), ("Arduous.", 4.5, 2)]
    # Observed disagreement 1; expected 2 × 10 / 3.
    [row] = section.summarise(workspace)["ratings"]
    assert (row["raters"], row["alpha"]) == (2, pytest.approx(0.85))

    before = store.path.read_bytes()
    store.prepare(sentences)
    assert store.path.read_bytes() == before, "starting the page again must not make the table stale"
    store.submit("bo", [(easy, 1), (hard, 6)])
    assert built() == [("Easy.", 1, 2), ("Arduous.", 5, 2)]
