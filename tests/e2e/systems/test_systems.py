"""Users' systems, seeds and kept predictions, in every task."""

import json
import shutil
from contextlib import suppress
from statistics import fmean, stdev

import pytest
import torch
import transformers
from huggingface_hub import ModelCard

import glotforge
from glotforge.build.building import build
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES
from glotforge.config.experiment import TASKS
from glotforge.executors.choice import LazyEngine
from glotforge.formats.rows import write_rows
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import InputError, ModelError
from pipelines.runner import run
from tests.support.commands import command
from tests.support.tiny_models import save
from tests.support.workspaces import configure

# Each task's answer, a test set, a metric, and a system.
CASES = {
    "ordering": ("order", "ja", "tau", "list(range(len(row['sentences'])))"),
    "ner": ("tags", "de", "f1", "['B-PER' if token.istitle() else 'O' for token in row['tokens']]"),
    "readability": ("readability", "fr", "pearson", "min(6, 1 + len(row['text']) / 40)"),
    "simplification": ("simplified", "sample-en", "sari", "row['text'][:20]"),
}
# It also notes which test sets it was asked about.
SYSTEM = """from pathlib import Path

def predict(inputs):
    with Path(__file__).with_name("asked.txt").open("a") as file:
        print(inputs[0]["test_set"], file=file)
    return [{} for row in inputs]
"""


def add(workspace, task, changes=(), **experiments):
    tables = {f"experiments.{name}": {"task": task, **table} for name, table in experiments.items()}
    return configure(workspace.root, tables | dict(changes))


def add_function(workspace, task):
    (workspace.root / "mine.py").write_text(SYSTEM.format(CASES[task][3]))
    return add(workspace, task, code={"architecture": "python", "entry": "mine.py:predict"})


def results(workspace, task):
    return {row["result_id"]: row for row in workspace.lake.rows(PartitionId(f"{task}_metrics"))}


def built(workspace, task):
    outcome = run(workspace, assets=[f"{task}_metrics"])
    assert outcome.failures == []
    return [str(partition) for partition in outcome.built]


def score_alone(task, rows):
    """The scorer's figure for rows of a table of predictions."""
    gold, given = ([row[key] for row in rows] for key in ("gold", CASES[task][0]))
    if task == "simplification":
        references = [{"references": texts} for texts in gold]
        return glotforge.score_simplification([row["text"] for row in rows], given, references)["sari"]
    if task == "ner":
        gold = [[tag if tag[2:] in ("PER", "ORG", "LOC") else "O" for tag in tags] for tags in gold]
    return getattr(glotforge, f"score_{task}")(gold, given)[CASES[task][2]]


@pytest.mark.parametrize("task", TASKS)
def test_a_file_and_a_function_get_the_rows_that_ours_get(workspace, task):
    answer, test_set, metric, _ = CASES[task]
    caps = {"evaluation.max_stories": 4, "evaluation.max_ner_sentences": 9, "simplification.max_test": 5}
    workspace = add_function(configure(workspace.root, caps), task)
    exec((workspace.root / "mine.py").read_text(), code := {"__file__": str(workspace.root / "mine.py")})
    inputs = list(map(json.loads, command(workspace, "inputs", task, "--include-restricted").splitlines()))
    chosen = [row for row in inputs if row["test_set"] == test_set]
    rows = [{"id": row["id"], answer: one} for row, one in zip(chosen, code["predict"](chosen), strict=True)]
    write_rows(rows[::-1], workspace.root / "mine.jsonl")
    workspace = add(workspace, task, file={"architecture": "predictions", "path": "mine.jsonl"})

    assert not any(name.startswith(f"{task}_model[{task}") for name in built(workspace, task))

    found, table = (
        results(workspace, task),
        workspace.lake.sorted_rows(PartitionId(f"{task}_predictions", "file")),
    )
    ours, file, function = (found[f"{name}/{test_set}/all/{metric}"] for name in (task, "file", "code"))
    assert {*inputs[0]} <= {"id", "test_set", "language", "sentences", "tokens", "text"}
    assert not any(row["story_id"] in json.dumps(chosen) for row in table if task == "ordering")
    assert file["value"] == function["value"] == pytest.approx(score_alone(task, table))
    assert (file["count"], file["low"] is None) == (ours["count"], False) == (len(chosen), False)
    gain = found[f"{task}/{test_set}/against=file/{metric}_gain"]
    assert gain["value"] == pytest.approx(ours["value"] - file["value"])
    assert {row["test_set"] for row in found.values() if row["experiment"] == "file"} == {test_set}
    assert len(list(workspace.lake.rows(PartitionId(f"{task}_predictions", "code")))) == len(inputs)


def test_a_changed_file_is_stale_and_a_faulty_one_loses_its_row(workspace):
    inputs = [
        row for row in glotforge.task_inputs("ner", workspace=workspace.root) if row["test_set"] == "de"
    ]
    rows = [{"id": row["id"], "tags": ["O"] * len(row["tokens"])} for row in inputs]
    write_rows(rows, workspace.root / "mine.jsonl")
    workspace = add(
        add_function(workspace, "ner"), "ner", file={"architecture": "predictions", "path": "mine.jsonl"}
    )
    built(workspace, "ner")

    write_rows(rows[1:], workspace.root / "mine.jsonl")
    (workspace.root / "mine.py").write_text("def predict(inputs):\n    return 1 / 0\n")

    file, code = (PartitionId("ner_predictions", name) for name in ("file", "code"))
    assert {statuses(STAGES, workspace)[partition].state for partition in (file, code)} == {"stale"}
    assert len(run(workspace, assets=["ner_metrics"]).failures) == 2
    assert f"missing ids ('{rows[0]['id']}')" in workspace.lake.failure(file)
    assert "mine.py:predict failed at line 2 (ZeroDivisionError" in workspace.lake.failure(code)
    assert {row["experiment"] for row in results(workspace, "ner").values()} == {"ner"}
    with pytest.raises(ModelError, match="only scored"):
        glotforge.tag([["Anna"]], "de", model="file", workspace=workspace.root)


def test_inputs_follow_the_licence_rules_of_export(workspace):
    def ordering_sets(**options):
        rows = glotforge.task_inputs("ordering", workspace=workspace.root, **options)
        return {row["test_set"] for row in rows}

    configure(workspace.root, {"data.model_written": False})
    with suppress(InputError):  # Raised if no set at all is open.
        assert "en" not in ordering_sets()

    # That licence covers the plots, and neither the books nor the rated sentences.
    configure(workspace.root, {"data.licence": "CC0"})

    with pytest.raises(InputError, match="--include-restricted"):
        glotforge.task_inputs("readability", workspace=workspace.root)
    assert glotforge.task_inputs("readability", include_restricted=True, workspace=workspace.root)
    assert ordering_sets() == {"de", "en", "ja", "code-switched", "code-switched-control"}
    assert "books-en" in ordering_sets(include_restricted=True)


def test_a_new_language_predicts_only_its_own_test_set(workspace):
    def asked():
        names = (workspace.root / "asked.txt").read_text().split()
        (workspace.root / "asked.txt").unlink()
        return names

    partition = PartitionId("ner_predictions", "code")
    built(configure(add_function(workspace, "ner").root, {"ner.test_languages": ["en", "de"]}), "ner")
    assert asked() == ["en", "de"]

    built(workspace := configure(workspace.root, {"ner.test_languages": ["en", "de", "fr"]}), "ner")
    assert asked() == ["fr"]

    kept = workspace.lake.sorted_rows(partition)
    build(STAGES, partition, workspace, LazyEngine(workspace.settings), force=True)
    assert (asked(), workspace.lake.sorted_rows(partition)) == (["en", "de", "fr"], kept)


@pytest.mark.parametrize("task", TASKS)
def test_adding_a_seed_trains_only_that_one_on_the_same_data(workspace, task):
    _, test_set, metric, _ = CASES[task]
    alone = results(workspace, task)[f"{task}/{test_set}/all/{metric}"]["value"]
    workspace = configure(workspace.root, {f"experiments.{task}.seeds": [2, 1]})

    trained = [name for name in built(workspace, task) if "_model" in name]

    assert trained == [f"{task}_model[{task}.seed2]"]
    first, second = (
        next(workspace.lake.rows(PartitionId(f"{task}_model", k))) for k in (task, f"{task}.seed2")
    )
    assert first["examples"] == second["examples"]
    assert (first["curve"] == second["curve"]) == (task == "readability")  # Its fit draws nothing.
    found = results(workspace, task)
    values = [found[f"{task}/{test_set}/seed={seed}/{metric}"]["value"] for seed in (1, 2)]
    mean = found[f"{task}/{test_set}/all/{metric}"]
    assert values[0] == alone
    assert (mean["value"], mean["deviation"], mean["seeds"]) == (fmean(values), stdev(values), 2)


def test_a_default_whose_seeds_lack_the_workspaces_still_serves(workspace):
    workspace = configure(workspace.root, {"experiments.readability.seeds": [5]})
    shutil.rmtree(workspace.model_folder("readability", "readability"))

    assert run(workspace, ["ja"], ["readability_scores"]).failures == []
    assert glotforge.rate(["It rained."], "en", workspace=workspace.root)[0].cefr


@pytest.mark.parametrize("task", TASKS)
def test_a_fine_tuned_checkpoint_is_scored_as_it_is(workspace, tiny_models, tmp_path, task):
    _, test_set, metric, _ = CASES[task]
    config = transformers.AutoConfig.from_pretrained(
        tiny_models.bert, num_labels=2 if task == "ordering" else 6, initializer_range=0.5
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_models.bert)
    torch.manual_seed(0)
    classifier = save(tmp_path / "classifier", transformers.BertForSequenceClassification(config), tokenizer)
    folder = {"ner": tiny_models.tagger, "simplification": tiny_models.nllb}.get(task, classifier)
    own = {"ordering": {"test_sets": [test_set]}, "simplification": {"test": [test_set]}}.get(task, {})
    workspace = add(workspace, task, theirs={"architecture": "published", "encoder": str(folder), **own})

    built(workspace, task)

    found = results(workspace, task)
    assert (
        found[f"theirs/{test_set}/all/{metric}"]["count"] == found[f"{task}/{test_set}/all/{metric}"]["count"]
    )
    assert workspace.settings.default_experiment(task) == task


def test_every_trained_model_has_a_card_with_no_path_of_this_machine(built_workspace, tiny_models):
    for name, experiment in built_workspace.settings.experiments.items():
        card = ModelCard.load(built_workspace.model_folder(experiment.task, name) / "README.md")

        assert experiment.task in card.data.tags
        assert "--model FOLDER" in card.text
        assert all(f"`{source}`" in card.text for source in experiment.data if source != "silver")
        assert str(tiny_models.bert.parent) not in card.content


@pytest.mark.parametrize("architecture", ["frozen-ridge", "frozen-kernel", "rsrs", "fine-tuned"])
def test_a_raters_folder_works_where_its_encoder_is_not(
    workspace, tiny_models, tmp_path, monkeypatch, architecture
):
    model = transformers.BertForMaskedLM(transformers.AutoConfig.from_pretrained(tiny_models.bert))
    encoder = save(tmp_path / "encoder", model, transformers.AutoTokenizer.from_pretrained(tiny_models.bert))
    table = {"architecture": architecture, "encoder": str(encoder), "data": ["fr"], "epochs": 1}
    workspace, texts = add(workspace, "readability", rater=table), ["Il pleut.", "Nonobstant, il partit."]
    build(STAGES, PartitionId("readability_model", "rater"), workspace, LazyEngine(workspace.settings), False)
    expected = glotforge.rate(texts, "fr", model="rater", workspace=workspace.root)

    copy = shutil.copytree(workspace.model_folder("readability", "rater"), tmp_path / "elsewhere" / "rater")
    shutil.rmtree(encoder)
    monkeypatch.chdir(copy.parent)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    assert glotforge.rate(texts, "fr", model="rater") == expected


def test_a_users_row_reaches_the_papers_table_and_a_release(workspace):
    (workspace.root / "mine.py").write_text(
        "import random\n"
        "def predict(inputs, seed):\n"
        "    return [random.Random(seed).sample(range(n := len(row['sentences'])), n) for row in inputs]\n"
    )
    mine = {"architecture": "python", "entry": "mine.py:predict", "seeds": [2, 3]}
    workspace = add(workspace, "ordering", mine=mine)

    assert run(workspace).failures == []

    assert results(workspace, "ordering")["mine/ja/all/tau"]["deviation"] > 0
    assert any(
        "mine" in path.read_text() for path in (workspace.report_folder / "tables").glob("ordering*.tex")
    )
    command(workspace, "release", "v1")
    command(workspace, "verify", "--release", "v1")
    assert glotforge.rate(["It rained."], "en", workspace=workspace.root / "releases" / "v1")[0].cefr
