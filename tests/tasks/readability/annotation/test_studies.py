"""Files are edited, moved and opened again while people rate them."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.tasks.readability.annotation.sentences import read_sentences
from glotforge.tasks.readability.annotation.studies import counted_rows
from glotforge.tasks.readability.corpora import read_split
from glotforge.tasks.readability.report import ratings as section
from glotforge.util.errors import InputError
from glotforge.workspace.creation import create_workspace
from pipelines.cli import app
from pipelines.runner import run
from tests.support.workspaces import lake_of
from tests.tasks.readability.annotation.test_server import started, submit

MALAY = ["Saya tinggal di rumah ini.", "Mereka makan nasi dengan ikan.", "Dia membaca buku itu setiap hari."]


def saved(path, *rows):
    rows = [row if isinstance(row, dict) else {"text": row} for row in rows]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def rate(store, path, **ratings):
    store.prepare(sentences := read_sentences(path, "en"), path)
    for rater, given in ratings.items():
        store.submit(rater, list(zip(sentences, given, strict=True)))


def exported(store, path, *options):
    output = store.root / "export.jsonl"
    app(
        ["annotate", *map(str, [path, "-w", store.root, "--export", output, *options])], standalone_mode=False
    )
    return list(map(json.loads, output.read_text().splitlines()))


def counted(store):
    drops = Counter()
    return sorted(row["text"] for row in counted_rows(store, drops, print)), drops


def test_a_restart_without_a_language_keeps_the_one_that_was_entered(tmp_path, store):
    path = saved(tmp_path / "ms.jsonl", *MALAY)
    assert read_sentences(path, None)[0].language == "id", "the example needs a wrong guess"
    with started("annotate", path, "-l", "ms", "-w", tmp_path) as (_, client):
        submit(client, "Ann", ["1", "2", "3"])
    before = list(store.rows())

    saved(path, MALAY[0], {"text": MALAY[1], "context": "Petang."}, "Dia membaca buku ini.")
    with started("annotate", path, "-w", tmp_path) as (_, client):
        assert list(store.rows()) == before
        submit(client, "Bo", ["1", "2", "3"])

    assert [row["language"] for row in store.rows()] == ["ms"] * 5
    assert [row["language"] for row in exported(store, path, "-l", "id")] == ["ms"] * 3
    assert set(store.languages().values()) == {"ms"}


def test_one_shared_sentence_does_not_give_a_new_study_its_language(tmp_path, store):
    rate(store, saved(tmp_path / "en.jsonl", "Bravo !"), ann=[1])
    path = saved(tmp_path / "fr.jsonl", "Bravo !", "Il pleut beaucoup sur la ville.", "Le chat dort déjà.")

    assert [s.language for s in read_sentences(path, None, None, store.languages())] == ["en", "fr", "fr"]


def test_the_report_the_export_and_training_leave_out_the_same_sentences(tmp_path, store, caplog):
    workspace, path = open_workspace(create_workspace(tmp_path, "sample")), tmp_path / "study.jsonl"
    rate(store, saved(path, "Easy.", "Arduous.", "Tpyo.", "Gone."), ann=[1, 4, 1, 6], bo=[2, 5, 6, 1])
    assert run(workspace, assets=["ratings"]).failures == []

    saved(path, "Easy.", "Arduous.", "Typo.")
    assert run(workspace, assets=["ratings"]).failures == []

    summary = section.summarise(workspace, lake_of(workspace))
    # Of the two that are left: observed disagreement 1; expected 2 × 10 / 3.
    assert summary["ratings"][0]["alpha"] == pytest.approx(0.85)
    assert "2 corrected or removed" in section.view(summary)["agreement"].caption
    with caplog.at_level("INFO", "glotforge"):
        rows = sorted(exported(store, path), key=lambda row: row["sentence_id"])
    assert rows == lake_of(workspace).sorted_rows(PartitionId("ratings")) and "α is 0.850" in caplog.text
    used = [
        s.text for split in ("train", "validation", "test") for s in read_split(workspace, "ratings", split)
    ]
    assert sorted(used) == ["Arduous.", "Easy."]

    saved(path, "Gone.")
    assert exported(store, path)[0]["rating"] == 3.5


def test_each_file_is_a_study_of_its_own(tmp_path, store):
    first, second = saved(tmp_path / "1.jsonl", "A.", "B.", "C."), saved(tmp_path / "2.jsonl", "C.", "D.")
    rate(store, first, ann=[1, 2, 3])
    rate(store, second, ann=[3, 4])
    assert counted(store) == (["A.", "B.", "C.", "D."], {})

    rate(store, saved(first, {"text": "A.", "context": "Z. A."}), ann=[1])
    assert counted(store) == (["A.", "C.", "D."], {"rated_in_another_context": 1, "corrected_or_removed": 1})

    first.write_text("{")
    second.unlink()
    assert counted(store)[0] == ["A.", "C.", "D."]


def test_a_study_is_followed_when_its_file_is_renamed_or_its_workspace_moves(tmp_path, store):
    rate(store, old := saved(tmp_path / "old.jsonl", "A.", "B.", "C."), ann=[1, 2, 3])
    exported(store, saved(old.rename(tmp_path / "new.jsonl"), "A.", "B."))
    assert counted(store) == (["A.", "B."], {"corrected_or_removed": 1})

    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    saved(moved / "new.jsonl", "A.")
    assert counted(type(store)(moved))[0] == ["A."]


def test_an_export_with_no_ratings_does_not_replace_an_earlier_one(tmp_path, store):
    rate(store, path := saved(tmp_path / "study.jsonl", "A."), ann=[2])
    exported(store, path)

    with pytest.raises(InputError, match="is left as it is"):
        exported(store, saved(tmp_path / "other.jsonl", "B."), "-l", "en")
    assert json.loads((tmp_path / "export.jsonl").read_text())["rating"] == 2


def test_a_store_of_an_earlier_release_opens_whole_and_learns_its_studies(tmp_path, store):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript(Path(__file__).with_name("store-0.1.0.sql").read_text())
    before = list(store.rows())
    assert counted(store) == (sorted([*MALAY, "Another study."]), {})

    rows = exported(store, saved(tmp_path / "ms.jsonl", *MALAY[:2]))

    assert [(row["language"], row["rating"], row["raters"]) for row in rows] == [("ms", 1.5, 2), ("ms", 3, 2)]
    assert counted(store) == (sorted([*MALAY[:2], "Another study."]), {"corrected_or_removed": 1})
    assert list(store.rows()) == before
