"""Ordinary accidents. benchmarks/damage.py does the like at random."""

import runpy
from pathlib import Path

import pytest

from glotforge.api.tables import read_table
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.publish.releases import faults_of, make_release
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.commands import command
from tests.support.stored import stored_workspace
from tests.support.workspaces import configure

GERMAN, WEIGHTS = PartitionId("narratives", "de"), "models/ordering/ordering/model.safetensors"


@pytest.fixture
def released(tmp_path):
    """With the release v1 that 0.1.0 made."""
    return stored_workspace(tmp_path / "w", released=True)


def count(workspace, table="stories", **options):
    return len(read_table(table, workspace=workspace.root, **options))


def test_a_run_rebuilds_a_damaged_partition_and_that_gives_the_release_its_rows_back(released):
    assert run(released, ["de"], ["narratives"]).failures == []
    make_release(released, "v2", allow_stale=True)
    lake = released.lake
    good, path = lake.sorted_rows(GERMAN), released.lake_folder / lake.source(GERMAN)[0][0]
    path.write_bytes(path.read_bytes()[:500])

    assert statuses(STAGES, released, lake)[GERMAN].reasons[0].startswith(f"damaged: {path}")
    outcome = run(released, ["de"], ["narratives"])

    assert (outcome.built, outcome.failures, faults_of(released, None)) == ([GERMAN], [], [])
    command(released, "vacuum", "--keep-hours", 0)
    assert read_table("narratives", workspace=released.root, release="v2", language="de").to_pylist() == good
    assert "has the same rows: copy it" in faults_of(released, "v2")[0]


def test_stale_and_failed_partitions_are_released_only_when_asked_for(tmp_path):
    changes = {"wikis": ["de", "en"], "ingest.engine": "local"}
    workspace = configure(open_workspace(create_workspace(tmp_path, "sample")).root, changes)
    run(workspace, assets=["narratives"])
    command(workspace, "release", "v1")

    workspace.lake.record_failure(PartitionId("stories", "en"), "it broke")
    with pytest.raises(GlotforgeError, match=r"Stale or failed: stories\[en\]\. .*--allow-stale"):
        command(workspace, "release", "v2")
    workspace.lake.replace(GERMAN, [], {}, BuildStatistics())
    with pytest.raises(GlotforgeError, match=r"Stale or failed: narratives\[de\]"):
        command(workspace, "release", "v2")
    configure(tmp_path, {"seed": 7})  # After `workspace` was opened, as while it waits for a run.
    release, folder = make_release(workspace, "v2", allow_stale=True)

    assert release.settings["seed"] == open_workspace(folder).settings.seed == 7


@pytest.mark.history_on_disk
def test_a_workspace_works_under_an_odd_name_and_through_a_symlink(tmp_path):
    real = stored_workspace(tmp_path / "lab#2 50% é*{a}@b:c" / "w").root
    (tmp_path / "link").symlink_to(real)
    workspace = open_workspace(tmp_path / "link")

    assert run(workspace, ["de"], ["narratives"], force=True).failures == []
    command(workspace, "vacuum", "--keep-hours", 0)

    assert (count(workspace), faults_of(workspace, None)) == (84, [])
    assert len(list(real.glob("lake/narratives/language=*/*.parquet"))) == 2
    assert sorted(tmp_path.iterdir()) == [real.parent, tmp_path / "link"]
    assert (real / "dagster/history/runs.db").is_file()


def test_the_damage_benchmark_finds_nothing_wrong(tmp_path):
    benchmark = runpy.run_path(Path(__file__).parents[3] / "benchmarks/damage.py")

    figures = benchmark["measure"](tmp_path, trials=12, seed=2)

    assert all(counts["trials"] == 2 for counts in figures.values())
    assert {name for counts in figures.values() for name in counts} == {"trials", "named by verify"}
