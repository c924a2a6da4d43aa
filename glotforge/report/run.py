"""What ran, on which data and models."""

from typing import Any

from glotforge.config.experiment import TASKS
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.stats.tables import (
    NOT_APPLICABLE,
    Cell,
    Missing,
    Rows,
    Table,
    count,
    counted,
    fixed,
    metric_of,
    table,
)
from glotforge.util.redaction import redacted
from glotforge.workspace.folder import Workspace

TITLE = "What ran"
HASH_SHOWN = 12
# What training validates on, by architecture or else by task.
VALIDATED = {
    "jargon-tagger": "f1",
    "ordering": "tau",
    "ner": "f1",
    "readability": "pearson",
    "simplification": "loss",
}


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    settings, lake = workspace.settings, workspace.lake
    return {
        "experiments": [
            {"task": task, "default": name == settings.default_experiment(task), **row}
            | {"experiment": name, "run": run}
            for task in TASKS
            for name in settings.experiments_of(task)
            for run in settings.runs_of(name)
            for row in lake.rows(PartitionId(f"{task}_model", run))
        ],
        "default_experiments": {task: settings.default_experiment(task) for task in TASKS},
        "inputs": [
            redacted(row) for code in workspace.wikis for row in lake.sorted_rows(PartitionId("dumps", code))
        ],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    return {
        "experiments": _experiments(summary["experiments"]),
        "models": Table(
            "pretrained-models",
            "The pretrained models, by their revision on the hub or the hash of their folder.",
            ["Model", "Revision"],
            _rows(summary["pretrained_models"], HASH_SHOWN),
        ),
        "caps": Table(
            "caps",
            "The limits that the rows were built with. The table of partitions says what each left out.",
            ["Setting", "Value"],
            _rows(summary["caps"]),
        ),
        "inputs": _dumps(summary["inputs"]),
        "data_sets": Table(
            "data-sets",
            "The other files that stages read.",
            ["File", "SHA-256"],
            _rows(summary["data_files"], HASH_SHOWN),
        ),
        "partitions": _partitions(summary["partitions"]),
    }


def _rows(values: dict[str, Any], characters: int | None = None) -> list[list[Cell]]:
    """A row for each name, or for each name and partition where partitions differ."""
    rows: list[list[Cell]] = []
    for name, value in values.items():
        cases = {f"{name} in {k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        rows += [[k, _value(v, characters)] for k, v in cases.items()]
    return rows


def _value(value: Any, characters: int | None) -> Cell:
    return Missing("unset") if value is None else value if isinstance(value, int) else str(value)[:characters]


@table("experiments")
def _experiments(models: list[Row]) -> Rows:
    """The systems, with a row for each seed. A trained one is kept at its best validation score."""
    yield "Experiment", "Task", "Architecture", "Pretrained model", "Training examples", "Validation by step"
    for row in models:
        name = row["run"] + (" (default)" if row["default"] else "")
        kind = [row[key] or NOT_APPLICABLE for key in ("task", "architecture", "encoder")]
        examples = counted({source["source"]: source["count"] for source in row["examples"]})
        yield name, *kind, examples, _curve(row)


def _curve(model: Row) -> Cell:
    metric = metric_of(VALIDATED.get(model["architecture"]) or VALIDATED[model["task"]])
    points = [
        f"{count(at['step'])}: {fixed(at['validation'] * metric.scale, metric.places)}"
        for at in model["curve"]
        if at["validation"] is not None
    ]
    return f"{metric.label} at {'; '.join(points)}" if points else Missing("not validated")


@table("dumps")
def _dumps(inputs: list[Row]) -> Rows:
    """The dumps and plots that were read."""
    yield "File", "Date", "Bytes", "SHA-256"
    for row in inputs:
        yield row["path"], row["date"] or Missing("undated"), row["bytes"], row["sha256"][:HASH_SHOWN]


@table("partitions")
def _partitions(partitions: list[Row]) -> Rows:
    """Every partition of every table."""
    yield "Partition", "State", "Rows", "Content hash", "Dropped"
    for row in partitions:
        is_built = row["content_hash"] is not None
        stored = (row["rows"], row["content_hash"][:HASH_SHOWN]) if is_built else [Missing("never built")] * 2
        yield row["name"], row["state"], *stored, counted(row["drops"])
