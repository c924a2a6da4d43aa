"""The entity assets on tiny models, through Dagster and Delta."""

import bz2
import re
import shutil

import pytest

from glotforge.config.projection import METHODS
from glotforge.lake.commits import PartitionId
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.stats.tables import NOT_RUN, Score
from glotforge.tasks.ner.disagreements import compare_methods
from glotforge.tasks.ner.masakhaner import FOLDERS, MEAN, PUBLISHED, gold_file
from glotforge.tasks.ner.report import ner as section
from glotforge.tasks.ner.report.examples import side_by_side
from glotforge.tasks.ner.report.transfer import masakhaner_table
from glotforge.tasks.ner.systems import Scoreboard
from glotforge.tasks.ner.tagger import Tagger
from glotforge.util.errors import ConfigError
from pipelines.runner import run
from tests.support import tiny_models as build
from tests.support.llm_server import LlmServer
from tests.support.workspaces import configure, lake_of, tiny_workspace

ENGLISH = "Ann B-PER\nsees O\nthe O\nsea O\n. O\n\n"
GERMAN = "Anna B-PER\nsieht O\ndas O\nMeer O\n. O\n\n"
TOO_LONG = "Ann B-PER\n" + "sea O\n" * 300 + "\n"


def entity_workspace(folder, models, files, **changes):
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
    workspace = entity_workspace(tmp_path, tiny_models, {"en/train.txt": ENGLISH + TOO_LONG + marked})

    (row,), commit = built(workspace, "ner_silver", "de")

    assert (row["tags"], row["confidences"]) == (["B-PER", "O", "O", "O", "O"], None)
    assert commit.drops == {"translation_too_long": 1}
    with pytest.raises(ConfigError, match="codec gives no confidence"):
        run(configure(tmp_path, {"projection.min_confidence": 0.01}), [], ["ner_silver"])

    workspace = configure(tmp_path, {"projection.method": "fused"})
    ((confidence,),) = (row["confidences"] for row in built(workspace, "ner_silver", "de")[0])
    assert section.summarise(workspace, lake_of(workspace))["ner_silver"][0]["mean_confidence"] == confidence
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

    rows, commit = built(entity_workspace(tmp_path, tiny_models, files), "ner_source")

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
        workspace = entity_workspace(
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


def test_the_table_has_a_mean_only_for_a_system_with_all_eighteen_languages():
    gold = [LabelledSentence.from_tags(["Ann", "May"], ["B-PER", "B-DATE"])]
    right, wrong = (
        [Tagged(LabelledSentence.from_tags(["Ann", "May"], [tag, "O"]))] for tag in ("B-PER", "O")
    )
    board, results = Scoreboard(), []
    for number, code in enumerate(FOLDERS):
        results += board.add("english-only", code, gold, right if number < 9 else wrong)
    results += board.add("translate-test/codec", "zu", gold, right)

    table = masakhaner_table([*results, *board.comparisons()])

    rows = {tuple(row[:2]): dict(zip(table.columns, row, strict=True)) for row in table.rows}
    assert rows["Mean", "measured"]["English only"].value == 50
    assert rows["Mean", "measured"]["Translate-test, codec"] == NOT_RUN
    assert rows["isiZulu", "measured"]["Translate-test, codec"].value == 100
    assert rows["isiZulu", "published"]["Translate-test, codec"] == Score(76.9, 1)
    assert rows["Bambara", "published"]["LLM"] == Score(46.8, 1)


def test_the_published_figures_average_to_the_published_means():
    columns = zip(*(PUBLISHED[code] for code in FOLDERS), strict=True)

    assert [round(sum(column) / 18, 1) for column in columns] == list(PUBLISHED[MEAN])


def test_every_masakhaner_language_finds_its_test_set(reference_data):
    assert all(list((reference_data / gold_file(code).folder).glob("test.*")) for code in FOLDERS)


def test_methods_agree_by_their_words_and_not_by_their_places():
    def row(method, text, *spans):
        found = [{"start": n, "end": n + 1, "label": "PER", "origin": origin} for origin, n in spans]
        source = {"source_tokens": ["Ann", "met", "Bob"], "source_tags": ["B-PER", "O", "B-PER"]}
        return {
            "sentence_id": "1",
            **source,
            "method": method,
            "tokens": text.split(),
            "spans": found,
            "problem": None,
        }

    compared = compare_methods(
        [
            row("align", "Anna traf Bob", (0, 0), (1, 2)),
            row("codec", "Anna traf Bob", (0, 0), (1, 2)),
            row("easyproject", "Da traf Anna Bob", (0, 2)),
        ]
    )

    assert (compared["spans"], compared["disputed"]) == (2, 1)
    assert [pair["spans"] for pair in compared["agreement"]] == [2, 1, 1]
    shown = side_by_side(compared["examples"][0])
    assert [(run.text, run.is_disputed) for run in shown["source"] if run.label] == [
        ("Ann", False),
        ("Bob", True),
    ]
    assert [target["methods"] for target in shown["targets"]] == [["align", "codec"], ["easyproject"]]
