import json
import shutil

import pytest

import glotforge
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import PartitionId
from pipelines.runner import run
from tests.support.network import no_network
from tests.support.stored import answers_of, hash_as_then, partition_named, stored_workspace
from tests.support.workspaces import configure


@pytest.fixture
def stored(tmp_path):
    return stored_workspace(tmp_path / "gardé 1")


def test_its_trained_models_give_the_answers_that_they_gave(stored):
    answers = answers_of(stored)

    ratings = glotforge.rate(answers["texts"], "en", workspace=stored.root)

    assert glotforge.order(answers["stories"], workspace=stored.root) == answers["orders"]
    assert [[pytest.approx(r.readability, abs=0.01), r.cefr] for r in ratings] == answers["ratings"]


def test_a_run_goes_on_from_it_with_no_network_and_rebuilds_only_what_changed(stored):
    before = {partition: status.commit for partition, status in statuses(STAGES, stored).items()}
    workspace = configure(stored.root, {"wikis": ["de", "en", "sv"]})

    with no_network():
        outcome = run(workspace)

    assert outcome.failures == []
    assert [str(p) for p in outcome.built if p.asset == "dumps"] == ["dumps[sv]"]
    for name in ("narratives[de]", "narratives[en]", "segmented_narratives[de]", "segmented_narratives[en]"):
        partition = partition_named(name)  # Built again, by newer rules.
        assert workspace.lake.commit(partition).content_hash == before[partition].content_hash
    # The tiny translator writes nonsense, which is now refused. Nothing else that the model reads differs.
    model = PartitionId("ordering_model", "ordering")
    then, now = before[model].fingerprint, workspace.lake.commit(model).fingerprint
    assert [key for key in then | now if then.get(key) != now.get(key)] == ["input code_switched_stories"]
    for name in ("stories[de]", "stories[en]"):  # Built again, for a flag that may now be null.
        then = answers_of(stored)["partitions"][name]["content_hash"]
        assert hash_as_then(workspace.lake, partition_named(name)) == then
    assert {status.state for status in statuses(STAGES, workspace).values()} == {"fresh"}
    report = json.loads((workspace.report_folder / "metrics.json").read_text())
    assert [wiki["language"] for wiki in report["corpus"]] == ["de", "en", "sv"]

    moved = open_workspace(shutil.move(workspace.root, workspace.root.with_name("moved")))
    assert run(moved).built == []
    assert run(moved, ["sv"], ["stories"], force=True).built == [PartitionId("stories", "sv")]
