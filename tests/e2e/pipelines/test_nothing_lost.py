"""Kills, a full disk and two runs at once. benchmarks/crashes.py does the like through every stage."""

import random
import resource
import shutil
import signal
import time
from pathlib import Path

import dagster as dg
import pytest

from glotforge.build.status import statuses
from glotforge.catalogue import STAGES
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.util.errors import GlotforgeError
from pipelines.instance import open_instance
from pipelines.mirroring import mirror
from pipelines.runner import run
from tests.support.processes import Command
from tests.support.stored import answers_of, hash_as_then, stored_workspace

pytestmark = pytest.mark.history_on_disk

CORPUS = ("dumps", "narratives", "segmented_narratives", "stories")
PARTITIONS = [PartitionId(asset, code) for asset in CORPUS for code in ("de", "en")]


@pytest.fixture
def stored(tmp_path):
    return stored_workspace(tmp_path)


def assert_whole(workspace, must_be_built=True):
    """Each partition has the very rows of the undisturbed run that made the stored workspace."""
    lake, undisturbed = workspace.lake, answers_of(workspace)["partitions"]
    for partition in PARTITIONS:
        if must_be_built or lake.commit(partition):
            assert hash_as_then(lake, partition) == undisturbed[str(partition)]["content_hash"], partition


def test_killed_runs_go_on_and_end_with_the_rows_of_an_undisturbed_one(stored):
    shutil.rmtree(stored.lake_folder)
    moments = random.Random(7)
    for asset, stop in zip(
        CORPUS, [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP], strict=True
    ):
        process = Command(
            "run", "-w", stored.root, "--select", asset, "--select", "corpus_statistics", "--force"
        )
        assert any(line.startswith(f"{asset}[") for line in process)
        time.sleep(moments.uniform(0, 0.2))
        process.send(stop)

        assert process.wait() == (-9 if stop == signal.SIGKILL else 128 + stop), process.lines
        assert "Traceback" not in "".join(process.lines)
        assert_whole(stored, must_be_built=False)

    assert run(stored, assets=["corpus_statistics"]).failures == []
    assert_whole(stored)
    with open_instance(stored) as instance:
        assert {record.status.value for record in instance.get_runs()} == {"SUCCESS", "CANCELED"}
        mirror(instance, stored, statuses(STAGES, stored))
        for asset in CORPUS:
            assert instance.get_materialized_partitions(dg.AssetKey(asset)) == {"de", "en"}


def test_a_command_and_a_run_in_the_uis_instance_at_once_lose_nothing(stored):
    versions = {asset: stored.lake.table(asset).number for asset in CORPUS}
    selection = [word for asset in CORPUS for word in ("--select", asset)]

    with open_instance(stored) as instance:
        process = Command("run", "-w", stored.root, *selection, "--force")
        assert any(line.startswith("dumps[") for line in process)
        outcome = run(stored, assets=CORPUS, force=True, instance=instance)

        assert (process.wait(), outcome.failures) == (0, []), process.lines
        assert all(record.is_success for record in instance.get_runs())
    assert_whole(stored)
    # Each run wrote each of the two languages once.
    assert {asset: stored.lake.table(asset).number - 4 for asset in CORPUS} == versions


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_disk_ends_the_run_with_one_line_and_the_next_goes_on(stored):
    (stored.lake_folder / "_staging" / "narratives[en].parquet").symlink_to("/dev/full")
    good = stored.lake.commit(PartitionId("narratives", "en"))

    with pytest.raises(GlotforgeError, match=r"^The disk is full[^\n]*last good version\.$"):
        run(stored, assets=["narratives"], force=True)

    assert stored.lake.commit(PartitionId("narratives", "en")) == good
    assert run(stored, assets=["stories"]).failures == []
    assert_whole(stored)


def test_a_commit_whose_log_entry_does_not_fit_leaves_the_last_version(stored):
    lake, partition = stored.lake, PartitionId("stories", "de")
    good, limits = lake.commit(partition), resource.getrlimit(resource.RLIMIT_FSIZE)
    rows = lake.sorted_rows(partition)[:1]

    resource.setrlimit(resource.RLIMIT_FSIZE, (2**24, limits[1]))
    try:
        with pytest.raises(Exception, match="File too large"):
            lake.replace(partition, rows, {}, BuildStatistics(notes=["x" * 2**24]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    assert lake.commit(partition) == good
    assert_whole(stored)
    assert lake.replace(partition, rows, {}, BuildStatistics()).rows == 1
