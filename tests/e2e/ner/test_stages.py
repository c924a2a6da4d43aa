"""The NER assets on tiny models, through Dagster and Delta."""

import bz2
import json
import re
import shutil

import pytest

import glotforge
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
    assert (
        run(workspace, [], ["ner_transfer_training", "ner_transfer_predictions"], force=True).failures == []
    )
    assert lake_of(workspace).sorted_rows(PartitionId("ner_transfer")) == rows


def test_a_new_language_adds_only_its_own_partitions(tmp_path, tiny_models):
    zulu = "UAnn B-PER\nubona O\nulwandle O\n. O\n\n"
    files = {
        "en/train.txt": "Rain O\n\n" + ENGLISH,
        "de/test.txt": GERMAN,
        "zu.conll": zulu,
        "zu.index": "1\n",
    }
    files |= {"zu/test.txt": zulu, "masakhaner2/zul/test.txt": GERMAN * 2, "back.txt": "Ann sees the sea."}
    changes = {
        "ner.transfer.translate_train": ["given", "codec"],
        "ner.transfer.translate_test": ["align"],
        "translators.there": {"targets": ["zu"], "file": "ner/zu.conll", "originals": "ner/en/train.txt"},
        "translators.there.index": "ner/zu.index",
        "translators.back": {"sources": ["zu"], "targets": ["en"], "file": "ner/back.txt"},
        "translators.back.originals": "ner/zu/test.txt",
    }
    built(ner_workspace(tmp_path, tiny_models, files, **changes), "ner_transfer")
    workspace = configure(tmp_path, {"ner.transfer.languages": ["de", "zu"]})

    added = run(workspace, [], ["ner_transfer"])

    assert added.failures == []
    assert {(one.key or one.asset).partition(".")[0] for one in added.built} == {"zu", "ner_transfer"}
    rows = workspace.lake.sorted_rows(PartitionId("ner_transfer_predictions", "zu"))
    assert [row["system"] for row in rows] == [
        "english-only",
        "translate-test/align",
        "translate-train/given",
    ]
    assert {row["tokens"][0] for row in rows} == {"UAnn"}  # The user's test set, and not MasakhaNER's.
    (silver,) = workspace.lake.rows(PartitionId("ner_transfer_silver", "zu.given"))
    assert (silver["sentence_id"], silver["tags"][0], silver["translator"]) == (
        "train:1",
        "B-PER",
        "file zu.conll",
    )
    notes = " ".join(workspace.lake.commit(PartitionId("ner_transfer")).notes)
    assert "codec needs the translator's probabilities" in notes

    rows, _ = built(configure(tmp_path, {"ner.transfer.joint": True}), "ner_transfer_training", "joint.given")
    assert [row["language"] for row in rows] == ["zu"]


def test_own_types_in_any_format_go_through_every_stage(tmp_path, tiny_models):
    spans = [{"start": 0, "end": 3, "label": "Main character"}, {"start": 0, "end": 2, "label": "PART"}]
    row = json.dumps({"text": "Ann sees the sea.", "spans": spans}) + "\n"
    files = {"mine/en/train.jsonl": row * 4, "mine/de/test.conll": GERMAN.replace("PER", "Main_character")}
    changes = {
        "ner.folder": "ner/mine",
        "ner.test_languages": ["de"],
        "experiments.ner.data": ["gold", "silver"],
        "experiments.ner.encoder": str(tiny_models.bert),
        "experiments.ner.epochs": 15,
        "experiments.ner.learning_rate": 3e-3,
    }
    with LlmServer(lambda _: '[{"text": "Anna", "type": "main character"}]') as server, build.one_thread():
        workspace = ner_workspace(tmp_path, tiny_models, files, **changes, **server.settings("big", ["ner"]))
        assert "List its types in ner.types" in str(run(workspace, [], ["ner_source"]).failures)
        workspace = configure(tmp_path, {"ner.types": ["Main character"]})
        rows = [row for asset in ("ner_metrics", "ner_transfer") for row in built(workspace, asset)[0]]

    value = {row["result_id"]: row["value"] for row in rows}
    assert value["ner/de/label=Main_character/f1"] == value["llm/big/de/label=Main_character/f1"] == 1
    assert '["Main_character"]' in server.prompts[0]
    assert "PER" not in server.prompts[0]
    assert {row["tags"][0] for row in workspace.lake.rows(PartitionId("ner_silver", "de"))} == {
        "B-Main_character"
    }
    (tagged,) = glotforge.tag([["Anna", "sieht", "das", "Meer", "."]], "de", workspace=tmp_path)
    assert tagged.sentence.tags[0] == "B-Main_character"
