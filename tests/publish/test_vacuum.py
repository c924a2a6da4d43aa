import threading
import time
from types import SimpleNamespace

import pytest
from deltalake import DeltaTable

from glotforge.api.tables import read_table
from glotforge.lake.commits import PartitionId
from glotforge.publish.vacuum import vacuum
from glotforge.util.errors import TableError
from tests.support.commands import command
from tests.support.workspaces import configure, snapshot


def german_files(workspace):
    return set(workspace.lake_folder.glob("stories/language=de/*"))


def german(workspace, **options):
    return len(read_table("stories", workspace=workspace.root, language="de", **options))


@pytest.fixture
def history(stored, rewrite):
    """German has 12 stories in release v1, then 9 at version 3, and now 5."""
    command(stored, "release", "v1", "--allow-stale")
    rewrite("stories", "de", lambda rows: rows[:9])
    rewrite("stories", "de", lambda rows: rows[:5])
    return stored


def test_vacuum_frees_what_no_release_pins_and_nothing_else(history):
    folder = history.lake_folder / "stories" / "language=de"
    (folder / "part-00000-killed.snappy.parquet#1").write_bytes(b"half a file")
    (folder / "my notes.parquet").write_bytes(b"a person's")
    (history.lake_folder / "_staging" / "stories[en].parquet").write_bytes(b"half")
    configure(history.root, {"wikis": ["en"]})  # A removed language keeps its rows.
    before = snapshot(history.root)

    assert "Would free" in command(history, "vacuum", "--dry-run")
    assert before.keys() <= snapshot(history.root).keys()
    freed = vacuum(history.lake, keep_hours=0)

    gone = before.keys() - snapshot(history.root).keys()
    assert [(name, len(files)) for name, files in freed.items()] == [("stories", 2), ("_staging", 1)]
    size = sum(file.bytes for files in freed.values() for file in files)
    assert (len(gone), sum(before[name][0] for name in gone)) == (3, size)
    assert (german(history, release="v1"), german(history)) == (12, 5)
    assert DeltaTable(history.lake_folder / "stories", version=2).to_pyarrow_dataset().count_rows() == 84
    assert DeltaTable(history.lake_folder / "stories").version() == 4
    with pytest.raises(TableError, match=r"at version 3 .*`glotforge vacuum` removes"):
        german(history, version=3)
    assert vacuum(history.lake, keep_hours=0) == {}


def test_a_week_is_kept_by_default(history, monkeypatch):
    now = time.time()
    for days, files in ((0, 3), (6.9, 3), (7.1, 2)):
        monkeypatch.setattr(
            "glotforge.publish.vacuum.time", SimpleNamespace(time=lambda d=days: now + d * 86400)
        )
        command(history, "vacuum")
        assert len(german_files(history)) == files


def test_a_table_that_has_lost_a_file_keeps_its_older_ones(history):
    next(history.lake_folder.glob("stories/language=en/*")).unlink()

    with pytest.raises(TableError, match=r"Nothing was deleted. stories\[en\] cannot be read: .* is missing"):
        vacuum(history.lake, keep_hours=0)
    assert len(german_files(history)) == 3


def test_a_release_whose_record_is_gone_stops_the_vacuum(history):
    (history.lake_folder / "_releases" / "v1.json").unlink()

    with pytest.raises(TableError, match=r"v1\.json is missing\. Copy it from"):
        vacuum(history.lake, keep_hours=0)
    assert len(german_files(history)) == 3


def test_a_deleted_release_no_longer_holds_its_files(history):
    command(history, "release", "v1", "--delete")
    command(history, "vacuum", "--keep-hours", 0)

    assert (len(german_files(history)), german(history)) == (1, 5)
    assert not (history.root / "releases" / "v1").exists()


@pytest.mark.parametrize(("text", "message"), [("{", "is damaged. Restore it"), ('{"format": 2}', "Upgrade")])
def test_a_release_that_cannot_be_read_stops_the_vacuum(history, text, message):
    (history.lake_folder / "_releases" / "v1.json").write_text(text)

    with pytest.raises(TableError, match=message):
        vacuum(history.lake, keep_hours=0)
    assert len(german_files(history)) == 3


def test_vacuum_waits_for_a_reader_of_a_version_that_was_just_replaced(stored, rewrite):
    partition = PartitionId("stories", "de")
    cleaner = threading.Thread(target=vacuum, args=[stored.lake, 0])
    with stored.lake.snapshot() as view:
        view.commit(partition)
        rewrite("stories", "de", lambda rows: rows[:1])
        cleaner.start()
        cleaner.join(1.5)

        assert cleaner.is_alive()
        assert len(view.sorted_rows(partition)) == 12
    cleaner.join()
    assert len(german_files(stored)) == 1
