"""Files are edited, moved and opened again while people rate them."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from glotforge.tasks.readability.annotation.sentences import read_sentences
from glotforge.tasks.readability.annotation.studies import counted_rows
from glotforge.util.errors import InputError
from tests.support.annotation import MALAY, exported, rate, saved


def counted(store):
    drops = Counter()
    return sorted(row["text"] for row in counted_rows(store, drops, print)), drops


def test_one_shared_sentence_does_not_give_a_new_study_its_language(tmp_path, store):
    rate(store, saved(tmp_path / "en.jsonl", "Bravo !"), ann=[1])
    path = saved(tmp_path / "fr.jsonl", "Bravo !", "Il pleut beaucoup sur la ville.", "Le chat dort déjà.")

    assert [s.language for s in read_sentences(path, None, None, store.languages())] == ["en", "fr", "fr"]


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
