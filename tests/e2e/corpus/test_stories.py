from glotforge.lake.commits import PartitionId
from pipelines.runner import run
from tests.support.stored import stored_workspace
from tests.support.workspaces import configure, lake_of


def test_stories_stand_for_their_earlier_version_only_while_nothing_that_stages_read_has_changed(tmp_path):
    workspace, partition = stored_workspace(tmp_path), PartitionId("stories", "de")
    then = lake_of(workspace).commit(partition).content_hash

    for _ in range(2):
        assert run(workspace, ["de"], ["stories"], force=True).failures == []
        assert lake_of(workspace).commit(partition).stands_for == then
    assert {row["trainable_elsewhere"] for row in lake_of(workspace).rows(partition)} == {None}

    workspace = configure(workspace.root, {"stories.max_train": 1})
    assert run(workspace, ["de"], ["stories"]).failures == []
    assert lake_of(workspace).commit(partition).stands_for is None
