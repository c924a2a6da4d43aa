import json
import shutil

import pytest

import glotforge
from glotforge.api.tables import read_table
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.translation.translator import Translation, Translator
from pipelines.runner import run
from tests.support.commands import command
from tests.support.network import no_network
from tests.support.stored import answers_of, stored_workspace
from tests.support.workspaces import configure, snapshot


@pytest.fixture
def stored(tmp_path):
    return stored_workspace(tmp_path / "gardé 1")


@pytest.fixture
def same_processor(stored, monkeypatch):
    """The model writes what it wrote then. The archive has no cache, and int8 rounds by processor."""
    lake, decode = stored.lake, Translator._decode
    english = {row["story_id"]: row["sentences"] for row in lake.rows(PartitionId("stories", "en"))}
    then = {
        english[row["story_id"]][row["position"]]: Translation(row["text"])
        for row in lake.rows(PartitionId("translations", "de"))
    }

    def decode_as_then(*arguments):
        for batch in decode(*arguments):
            yield {sentence: then.get(sentence, now) for sentence, now in batch.items()}

    monkeypatch.setattr(Translator, "_decode", decode_as_then)


def partition_named(name):
    asset, _, key = name.rstrip("]").partition("[")
    return PartitionId(asset, key or None)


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


def test_its_trained_models_give_the_answers_that_they_gave(stored):
    answers = answers_of(stored)

    ratings = glotforge.rate(answers["texts"], "en", workspace=stored.root)

    assert glotforge.order(answers["stories"], workspace=stored.root) == answers["orders"]
    assert [[pytest.approx(r.readability, abs=0.01), r.cefr] for r in ratings] == answers["ratings"]


def test_a_run_goes_on_from_it_with_no_network_and_keeps_its_corpus_and_models(stored, same_processor):
    kept = ("dumps", "narratives", "segmented_narratives", "stories", "ordering_model", "readability_model")
    before = {partition: status.commit for partition, status in statuses(STAGES, stored).items()}
    workspace = configure(stored.root, {"wikis": ["de", "en", "sv"]})

    with no_network():
        outcome = run(workspace)

    assert outcome.failures == []
    assert [str(a) for a in outcome.built if a.asset in kept and before.get(a)] == []
    assert {status.state for status in statuses(STAGES, workspace).values()} == {"fresh"}
    report = json.loads((workspace.report_folder / "metrics.json").read_text())
    assert [wiki["language"] for wiki in report["corpus"]] == ["de", "en", "sv"]

    moved = open_workspace(shutil.move(workspace.root, workspace.root.with_name("moved")))
    assert run(moved).built == []
    assert run(moved, ["sv"], ["stories"], force=True).built == [PartitionId("stories", "sv")]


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
