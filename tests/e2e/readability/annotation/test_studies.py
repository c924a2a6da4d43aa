import pytest

from glotforge.api.tables import read_table
from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.publish.releases import make_release
from glotforge.tasks.readability.annotation.organiser import decide
from glotforge.tasks.readability.annotation.roster import Decision
from glotforge.tasks.readability.annotation.sentences import read_sentences
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.tasks.readability.corpora import read_split
from glotforge.tasks.readability.report import ratings as section
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.annotation import MALAY, exported, rate, saved, started, submit
from tests.support.workspaces import lake_of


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


def test_the_report_the_export_and_training_leave_out_the_same_sentences(tmp_path, store, caplog):
    workspace, path = open_workspace(create_workspace(tmp_path, "sample")), tmp_path / "study.jsonl"
    rate(store, saved(path, "Easy.", "Arduous.", "Tpyo.", "Gone."), ann=[1, 4, 1, 6], bo=[2, 5, 6, 1])
    assert run(workspace, assets=["ratings"]).failures == []

    saved(path, "Easy.", "Arduous.", "Typo.")
    assert run(workspace, assets=["ratings"]).failures == []

    summary = section.summarise(workspace)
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


def test_withdrawing_and_merging_hold_wherever_ratings_are_counted(tmp_path, store):
    workspace, path = open_workspace(create_workspace(tmp_path, "sample")), tmp_path / "study.jsonl"
    rate(store, saved(tmp_path / "trial.jsonl", "Testing."), trial=[3])
    rate(store, saved(path, "Easy.", "Arduous."), ann=[3, 3], anne=[1, 4], bo=[2, 5], trial=[6, 1])

    def trained_on():
        assert run(workspace, assets=["ratings"]).failures == []
        splits = (read_split(workspace, "ratings", split) for split in ("train", "validation", "test"))
        return {sentence.text: sentence.rating for split in splits for sentence in split}

    before = trained_on()
    assert before == {"Testing.": 3, "Easy.": 3, "Arduous.": 3.25}
    decide(store, Decision("withdraw", "trial"))
    decide(store, Decision("merge", "anne", "ann"))
    assert trained_on() == {"Easy.": 1.5, "Arduous.": 4.5}

    summary = section.summarise(workspace)
    # Observed disagreement 1; expected 2 × 10 / 3.
    assert [(row["raters"], row["alpha"]) for row in summary["ratings"]] == [(2, pytest.approx(0.85))]
    assert summary["ratings_left_out"] == {"rated_only_by_withdrawn_raters": 1}
    rows = sorted(exported(store, path), key=lambda row: row["sentence_id"])
    assert rows == lake_of(workspace).sorted_rows(PartitionId("ratings"))

    _, folder = make_release(workspace, "v1", allow_stale=True)
    decide(store, Decision("restore", "trial"))
    decide(store, Decision("separate", "anne"))
    assert trained_on() == before
    assert list(RatingStore(folder).rows()) == rows
    assert sorted(read_table("ratings", workspace=tmp_path, release="v1")["rating"].to_pylist()) == [1.5, 4.5]
