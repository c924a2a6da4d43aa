"""The NER assets on tiny models, through Dagster and Delta."""

import bz2
import re
import shutil

import pytest

from glotforge.config.projection import METHODS
from glotforge.lake.commits import PartitionId
from glotforge.tasks.ner.report import ner as section
from glotforge.tasks.ner.tagger import Tagger
from glotforge.util.errors import ConfigError
from pipelines.runner import run
from tests.support import tiny_models as build
from tests.support.llm_server import LlmServer
from tests.support.workspaces import configure, lake_of, tiny_workspace

ENGLISH = "Ann B-PER\nsees O\nthe O\nsea O\n. O\n\n"
GERMAN = "Anna B-PER\nsieht O\ndas O\nMeer O\n. O\n\n"
TOO_LONG = "Ann B-PER\n" + "sea O\n" * 300 + "\n"


def ner_workspace(folder, models, files, **changes):
    plain = {
        "wikis": ["ja"],
        "targets": ["de"],
        "projection.method": "codec",
        "experiments.ner.data": ["gold"],
    }
    workspace = tiny_workspace(folder, models, **plain | changes)
    shutil.rmtree(workspace.data_folder / "ner")
    for name, content in files.items():
        path = workspace.data_folder / "ner" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bz2.compress(content.encode()) if name.endswith(".bz2") else content.encode())
    return workspace


def built(workspace, asset, key=None):
    assert run(workspace, [], [asset]).failures == []
    lake = lake_of(workspace)
    return lake.sorted_rows(PartitionId(asset, key)), lake.commit(PartitionId(asset, key))


def test_silver_data_holds_only_whole_sentences_and_can_be_filtered(tmp_path, tiny_models):
    marked = "# projection_problem = too_long\nAnn O\n\n"
    workspace = ner_workspace(tmp_path, tiny_models, {"en/train.txt": ENGLISH + TOO_LONG + marked})

    (row,), commit = built(workspace, "ner_silver", "de")

    assert (row["tags"], row["confidences"]) == (["B-PER", "O", "O", "O", "O"], None)
    assert commit.drops == {"translation_too_long": 1}
    with pytest.raises(ConfigError, match="codec gives no confidence"):
        run(configure(tmp_path, {"projection.min_confidence": 0.01}), [], ["ner_silver"])

    workspace = configure(tmp_path, {"projection.method": "fused"})
    ((confidence,),) = (row["confidences"] for row in built(workspace, "ner_silver", "de")[0])
    assert section.summarise(workspace)["ner_silver"][0]["mean_confidence"] == confidence
    rows, commit = built(
        configure(tmp_path, {"projection.min_confidence": confidence + 0.0005}), "ner_silver", "de"
    )
    assert (rows, commit.drops["low_confidence"]) == ([], 1)


def test_english_test_sentences_are_not_trained_on(tmp_path, tiny_models):
    files = {
        "en/train.txt": ENGLISH + "Bonn B-LOC\n\n",
        "en/dev.txt": ENGLISH,
        "en/test.txt": ENGLISH.upper(),
    }

    rows, commit = built(ner_workspace(tmp_path, tiny_models, files), "ner_source")

    assert [row["tokens"] for row in rows] == [["Bonn"]]
    assert commit.drops == {"train: also_in_test": 1, "validation: also_in_test": 1}


def test_every_system_is_scored_and_a_second_run_trains_nothing(tmp_path, tiny_models, monkeypatch):
    # This stand-in knows the way into English too.
    monkeypatch.setitem(build.PHRASEBOOK, "eng_Latn", {"Anna sieht das Meer.": "Ann sees the sea."})
    files = {"en/train.txt": ENGLISH * 4, "de/test.txt": GERMAN, "masakhaner2/bam/test.txt.bz2": GERMAN}
    files |= {"masakhaner2/bam/english.txt": "Ann sees the sea.\n"}
    changes = {
        "translation.model": str(build.nllb(tmp_path / "nllb")),
        "ner.transfer.languages": ["de", "bam", "fr"],
        "ner.transfer.translate_train": ["codec", "easyproject"],
        "ner.transfer.translate_test": list(METHODS),
        "experiments.ner.encoder": str(tiny_models.bert),
        "experiments.ner.epochs": 15,
        "experiments.ner.learning_rate": 3e-3,
    }
    with LlmServer(lambda prompt: "I cannot say.") as server, build.one_thread():
        workspace = ner_workspace(
            tmp_path / "w", tiny_models, files, **changes, **server.settings("big", ["ner"])
        )
        rows, commit = built(workspace, "ner_transfer")

    value = {row["result_id"]: row["value"] for row in rows}
    for system in (
        "translate-train/codec",
        "translate-train/easyproject",
        "translate-test/codec",
        "ensemble/codec",
    ):
        assert value[f"{system}/de/all/f1"] == 1
        assert value[f"{system}/de/all/f1_gain"] == 1 - value["english-only/de/all/f1"]
    assert {f"translate-test/{method}/de/all/f1" for method in METHODS} <= set(value)
    assert (value["llm/big/de/all/f1"], value["llm/big/de/all/unfinished"]) == (0, 1)
    # The translator lacks Bambara, so only what needs none is run there, on the given English.
    in_bambara = {row["experiment"] for row in rows if row["test_set"] == "bm"}
    assert in_bambara == {"english-only", "llm/big", "translate-test/align", "translate-test/fused"}
    assert re.search(r"no ner/fr/test.*translate-train/codec was not run", " ".join(commit.notes))

    monkeypatch.delattr(Tagger, "fit")
    assert run(workspace, [], ["ner_transfer"], force=True).failures == []
    assert lake_of(workspace).sorted_rows(PartitionId("ner_transfer")) == rows
