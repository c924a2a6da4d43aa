import json
import re
import unicodedata

import pytest

import glotforge
from glotforge.formats.rows import write_rows
from glotforge.lake.commits import PartitionId
from glotforge.tasks.ordering.report import ordering as section
from pipelines.runner import run
from tests.support.results import board, cells, texts
from tests.support.workspaces import configure, lake_of


def rows_of(workspace, asset, key=None, **wanted):
    rows = lake_of(workspace).sorted_rows(PartitionId(asset, key))
    return [row for row in rows if wanted.items() <= row.items()]


def summary_of(workspace):
    return json.loads((workspace.report_folder / "metrics.json").read_text())


def test_puzzles_restore_their_stories_and_the_control_shares_its_shuffles(built_workspace):
    puzzles = rows_of(built_workspace, "ordering_puzzles", test_set="ja")
    switched, control = (
        {row["story_id"]: row["order"] for row in rows_of(built_workspace, "ordering_puzzles", test_set=name)}
        for name in ("code-switched", "code-switched-control")
    )

    assert {row["story_id"]: [row["sentences"][n] for n in row["order"]] for row in puzzles} == {
        row["story_id"]: row["sentences"] for row in rows_of(built_workspace, "stories", "ja", split="test")
    }
    assert puzzles
    assert switched == control


def test_accents_saved_apart_from_their_letters_give_the_same_order(built_workspace):
    story = [f"Zoé trouve {number} clés." for number in range(8)]
    decomposed = [unicodedata.normalize("NFD", sentence) for sentence in story]

    ours, theirs = glotforge.order(
        [story, decomposed], model="ordering-random", workspace=built_workspace.root
    )

    assert ours == theirs


def test_the_published_puzzles_give_the_reports_figures_through_order_and_score(built_workspace, tmp_path):
    puzzles = rows_of(built_workspace, "ordering_puzzles", test_set="ja")
    gold, ours, theirs = (tmp_path / f"{name}.jsonl" for name in ("gold", "ours", "theirs"))
    write_rows(puzzles, gold)
    # One test set is one batch, as in the stage: in a model this small, rounding decides.
    stories = [row["sentences"] for row in puzzles]
    for path, model in ((ours, None), (theirs, "ordering-random")):
        orders = glotforge.order(stories, model=model, workspace=built_workspace.root)
        write_rows([row | {"order": order} for row, order in zip(puzzles, orders, strict=True)], path)

    scores = glotforge.score_ordering(gold, ours, against=theirs)

    summary = summary_of(built_workspace)
    reported = {row["result_id"]: row["value"] for row in summary["ordering"]}
    assert scores["tau"] == pytest.approx(reported["ordering/ja/all/tau"])
    assert scores["tau_gain"] == pytest.approx(scores["tau"] - reported["ordering-random/ja/all/tau"])
    assert scores["tau_p"] == reported["ordering/ja/against=ordering-random/tau_p"]
    assert scores["signature"] == summary["ordering_signatures"]["ja"]
    page = (built_workspace.report_folder / "index.html").read_text()
    assert re.search(r'aria-label="Training curve of ordering".*?<polyline', page, re.DOTALL)


def test_an_experiment_names_its_test_sets_and_changing_them_trains_nothing(workspace, tiny_models):
    pairwise = {"task": "ordering", "architecture": "pairwise", "encoder": str(tiny_models.bert), "epochs": 1}
    pairwise |= {"data": ["en"], "max_examples": {"en": 3}, "balance_lengths": True}
    changes = {
        "experiments.pairs": pairwise | {"test_sets": ["de", "de-all", "dee"]},
        "experiments.ordering.test_sets": ["en"],
    }
    workspace, trained = configure(workspace.root, changes), PartitionId("ordering_model", "ordering")
    version = lake_of(workspace).commit(trained).version

    assert run(workspace, assets=["ordering_metrics"]).failures == []

    lake = lake_of(workspace)
    assert lake.commit(trained).version == version
    assert {row["test_set"] for row in rows_of(workspace, "ordering_predictions", "ordering")} == {"en"}
    whole = rows_of(workspace, "ordering_predictions", "pairs", test_set="de-all")
    assert len(whole) == len(rows_of(workspace, "stories", "de"))
    assert "no test stories for dee" in lake.commit(PartitionId("ordering_predictions", "pairs")).notes[0]
    (model,) = rows_of(workspace, "ordering_model", "pairs")
    assert model["examples"] == [{"source": "en", "count": 3}]

    summary = summary_of(workspace) | section.summarise(workspace)
    summary["experiments"].append(model | {"task": "ordering", "default": False, "run": "pairs"})
    task_a, task_b = (cells(board(summary, f"ordering-task-{task}")) for task in "ab")
    # Table 3: mBERT gets 0.78 and 20.26 on English, BERT 0.80 and 21.08; from EN to DE, 0.77 and 18.64.
    assert texts(task_a["mBERT"]) + texts(task_a["BERT"]) == ["0.78", "20.26", "0.80", "21.08"]
    assert texts(task_b["mBERT from en"])[:2] == ["0.77", "18.64"]
    assert task_b["pairs"]["de-all τ"].items == len(whole)
