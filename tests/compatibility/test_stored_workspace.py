import pytest

import glotforge
from glotforge.api.tables import read_table
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import PartitionId
from tests.support.commands import command
from tests.support.stored import answers_of, partition_named, stored_workspace
from tests.support.workspaces import configure, snapshot


@pytest.fixture
def stored(tmp_path):
    return stored_workspace(tmp_path / "gardé 1")


def test_every_table_reads_back_with_the_hash_that_it_was_committed_with(stored):
    lake, partitions = stored.lake, answers_of(stored)["partitions"]

    assert len(partitions) == 22
    for name, then in partitions.items():
        partition, audit = partition_named(name), lake.audit(partition_named(name))
        assert (audit.rows, audit.content_hash, audit.first_fault) == (
            then["rows"],
            then["content_hash"],
            None,
        )
        table = read_table(partition.asset, workspace=stored.root, version=then["version"])
        assert len(table) >= then["rows"]


def test_its_ordering_model_is_stale_only_if_its_input_rows_turn_out_to_change(stored):
    status = statuses(STAGES, stored)[PartitionId("ordering_model", "ordering")]

    assert status.reasons == [f"waits for {partition}" for partition in status.waits_for]


def test_a_workspace_of_a_newer_format_is_refused(stored):
    with pytest.raises(glotforge.GlotforgeError, match=r"format is 2, .* reads format 1\. Upgrade glotforge"):
        configure(stored.root, {"format": 2, "a_later_setting": True})


def test_it_and_its_release_open_whole_and_pass_verify(tmp_path):
    stored = stored_workspace(tmp_path, released=True)
    before = snapshot(tmp_path / "releases")

    for options in ((), ("--release", "v1")):
        assert command(stored, "verify", *options) == "Every table and file has its recorded hash.\n"
    assert command(stored, "vacuum", "--keep-hours", 0) == "Freed 0 bytes.\n"

    released = open_workspace(tmp_path / "releases/v1").lake
    for name, then in answers_of(stored)["partitions"].items():
        assert len(released.sorted_rows(partition_named(name))) == then["rows"]
    assert snapshot(tmp_path / "releases") == before
