"""Ordinary accidents. benchmarks/damage.py does the like at random."""

import json
import os
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable
from typer.testing import CliRunner

from glotforge.api.tables import read_table
from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.publish.releases import faults_of, make_release
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.errors import GlotforgeError
from glotforge.util.folders import replacing_folder
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import ModelCache
from pipelines.cli import app
from pipelines.runner import run
from tests.support.commands import command
from tests.support.stored import stored_workspace
from tests.support.workspaces import snapshot

GERMAN, WEIGHTS = PartitionId("narratives", "de"), "models/ordering/ordering/model.safetensors"
TEARS = {
    "empty": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:200]),
    "cut at a line": lambda path: path.write_bytes(path.read_bytes().split(b"\n")[0]),
    "garbage": lambda path: path.write_bytes(b"\xff\x00" * 99),
    "missing": Path.unlink,
}


@pytest.fixture
def released(tmp_path):
    """With the release v1 that 0.1.0 made."""
    return stored_workspace(tmp_path / "w", released=True)


def entry(workspace, table, version):
    return workspace.lake_folder / table / "_delta_log" / f"{version:020}.json"


def edit_titles(workspace, table):
    path = next(workspace.lake_folder.glob(f"{table}/language=de/*.parquet"))
    rows = pq.ParquetFile(path).read()
    pq.write_table(rows.set_column(rows.schema.get_field_index("title"), "title", [["x"] * len(rows)]), path)
    return path


def count(workspace, table="stories", **options):
    return len(read_table(table, workspace=workspace.root, **options))


def delta_count(workspace, table="stories"):
    return DeltaTable(workspace.lake_folder / table).to_pyarrow_dataset().count_rows()


def test_an_edited_file_is_named_and_none_of_its_rows_goes_anywhere(released, tmp_path):
    count(released, release="v1")  # An earlier check must not vouch for it.
    path = edit_titles(released, "stories")

    for arguments in (
        ("export", tmp_path / "out", "--release", "v1"),
        ("export", tmp_path / "out"),
        ("release", "v2", "--allow-stale"),
        ("vacuum",),
    ):
        with pytest.raises(GlotforgeError, match=path.name):
            command(released, *arguments)
    with pytest.raises(GlotforgeError, match=path.name):
        next(released.lake.rows(PartitionId("stories", "de")))
    for options in ([], ["--release", "v1"]):
        result = CliRunner().invoke(app, ["verify", "-w", str(released.root), *options])
        assert result.exit_code == 1 and path.name in result.stdout
    assert count(released, language="en") == 72
    assert not (tmp_path / "out").exists() and not (released.root / "releases/v2").exists()


def test_an_altered_model_is_not_opened(released):
    (released.root / "models/ordering/ordering/config.json").write_text("{}")

    with pytest.raises(GlotforgeError, match=r"config\.json is missing or altered"):
        ModelCache(released).trained("ordering", None)
    assert len(faults_of(released, None)) == 1
    assert faults_of(released, "v1") == []


@pytest.mark.parametrize("tear", TEARS)
@pytest.mark.parametrize("version", [0, 1, 3])
def test_a_torn_entry_is_named_and_restored_from_its_copy(stored, rewrite, tear, version):
    rewrite("stories", "de", lambda rows: rows[:5])
    path = entry(stored, "stories", version)
    whole = path.read_bytes()
    TEARS[tear](path)

    assert count(stored) == 77
    assert [fault.split()[-1] for fault in faults_of(stored, None) if str(path) in fault] == ["log."]
    assert rewrite("stories", "en", lambda rows: rows[:1]).version == 4
    assert (path.read_bytes(), delta_count(stored), faults_of(stored, None)) == (whole, 6, [])


@pytest.mark.parametrize("tear", TEARS)
def test_a_torn_last_entry_with_no_copy_costs_the_release_nothing(released, tear):
    """German was written first, with 12 stories, and then English, with 72."""
    files = set(released.lake_folder.rglob("*.parquet"))
    TEARS[tear](entry(released, "stories", 2))

    assert "00000000000000000002.json is" in faults_of(released, "v1")[0]
    assert (count(released), count(released, release="v1")) == (12, 84)
    for arguments in (("vacuum",), ("release", "v2", "--allow-stale")):
        with pytest.raises(GlotforgeError, match=r"02\.json is (torn|missing)"):
            command(released, *arguments)
    run(released, ["de"], ["dumps"])
    command(released, "vacuum", "--keep-hours", 0)

    assert files <= set(released.lake_folder.rglob("*.parquet"))
    assert (delta_count(released), count(released, release="v1"), faults_of(released, None)) == (12, 84, [])


def test_a_whole_log_that_is_lost_is_named_and_costs_the_release_nothing(released):
    shutil.rmtree(released.lake_folder / "stories/_delta_log")

    assert "_delta_log is missing" in faults_of(released, None)[0]
    assert count(released, release="v1") == 84


@pytest.mark.parametrize("version", [0, 3])
def test_an_earlier_entry_that_is_lost_for_good_leaves_a_table_that_delta_reads(stored, rewrite, version):
    for size in (9, 5):
        rewrite("stories", "de", lambda rows, size=size: rows[:size])
    shutil.rmtree(stored.lake_folder / "stories/_log_copies")
    entry(stored, "stories", version).unlink()

    assert rewrite("stories", "en", lambda rows: rows[:1]).version == 5
    assert (count(stored), delta_count(stored)) == (6, 6)
    with pytest.raises(GlotforgeError, match=f"has lost version {version}"):
        count(stored, version=version)


def test_a_commit_and_a_model_are_flushed_before_they_are_reported(stored, rewrite, monkeypatch):
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))

    rewrite("stories", "de", lambda rows: rows[:1])
    with replacing_folder(stored.root / "models/ner/new") as draft:
        (draft / "weights").write_text("1")

    data = stored.lake_folder / stored.lake.source(PartitionId("stories", "de"))[0][0]
    for path in (data, entry(stored, "stories", 3), stored.root / "models/ner/new/weights"):
        assert {part.stat().st_ino for part in (path, *path.parents[:2])} <= flushed


def test_nothing_done_to_the_workspaces_weights_reaches_a_release(released):
    assert (released.root / WEIGHTS).stat().st_nlink == 2
    make_release(released, "v2", allow_stale=True)

    (released.root / WEIGHTS).write_bytes(b"as cp would")

    assert faults_of(released, "v1") == faults_of(released, "v2") == []


def test_no_way_into_a_release_writes_to_it(released, tmp_path):
    elsewhere = (released.root / "releases").rename(tmp_path / "archive")
    (released.root / "releases").symlink_to(elsewhere)
    (tmp_path / "latest").symlink_to(elsewhere / "v1")
    before, inside = snapshot(elsewhere), released.root / "releases/v1"

    for folder in (inside, elsewhere / "v1", tmp_path / "latest"):
        with pytest.raises(GlotforgeError, match="is a release, which never changes"):
            run(open_workspace(folder))
    with pytest.raises(GlotforgeError, match="never changes"):
        create_workspace(inside / "new", "sample")
    shutil.rmtree(released.root / "models")
    (released.root / "models").symlink_to(inside / "models")
    with (
        pytest.raises(GlotforgeError, match="never changes"),
        replacing_folder(released.root / "models/ner/ner"),
    ):
        pass

    assert ModelCache(open_workspace(inside)).trained("ordering", None).is_relative_to(elsewhere)
    assert len(read_table("stories", workspace=inside)) == 84
    assert snapshot(elsewhere) == before


def test_making_and_deleting_a_release_spare_what_a_person_put_there(released):
    for name in ("v1", "v2"):
        (released.root / "releases" / name).mkdir(exist_ok=True)
        (released.root / "releases" / name / "paper.tex").write_text("mine")

    with pytest.raises(GlotforgeError, match="is there already"):
        command(released, "release", "v2", "--allow-stale")
    command(released, "release", "v1", "--delete")

    assert sorted(snapshot(released.root / "releases")) == ["v1/paper.tex", "v2/paper.tex"]


def test_a_release_holds_what_people_entered(stored):
    store, sentence = RatingStore(stored.root), Sentence("1", "en", "A text.", "")
    store.prepare([sentence])
    store.submit("ann", [(sentence, 2.0)])
    (stored.root / "review").mkdir()
    (stored.root / "review/de.csv").write_text("story_id,verdict\nde-1,valid\n")

    release, folder = make_release(stored, "v1", allow_stale=True)
    store.submit("ann", [(sentence, 5.0)])

    assert [row["rating"] for row in RatingStore(folder).rows()] == [2.0]
    assert {"annotations/ratings.sqlite", "review/de.csv", "glotforge.toml"} <= release.files.keys()
    assert faults_of(stored, "v1") == []


@pytest.mark.parametrize("name", ["v1", "v2"])
def test_an_edited_record_is_refused(released, name):
    make_release(released, "v2", allow_stale=True)
    path = released.lake_folder / f"_releases/{name}.json"
    record = json.loads(path.read_text())
    path.write_text(json.dumps(record | {"partitions": record["partitions"][1:]}))

    for arguments in (("vacuum",), ("release", name, "--delete"), ("diff", name)):
        with pytest.raises(GlotforgeError, match="damaged"):
            command(released, *arguments)


@pytest.mark.parametrize("name", ["which?", "%41", "[x]", "a|b", "a\\b", "a\nb"])
def test_a_name_that_cannot_work_is_refused_before_anything_is_touched(stored, tmp_path, name):
    with pytest.raises(GlotforgeError, match="in its path"):
        create_workspace(tmp_path / name / "w", "sample")
    assert not (tmp_path / name).exists()

    (tmp_path / "link").symlink_to(stored.root.rename(tmp_path / name))
    with pytest.raises(GlotforgeError, match="in its path"):
        open_workspace(tmp_path / "link")
