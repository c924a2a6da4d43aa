"""What ran, on which data and models."""

from typing import Any

from glotforge.config.experiment import TASKS
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.stats.tables import ABSENT, Cell, Table, count, counted, fixed
from glotforge.util.redaction import redacted
from glotforge.workspace.folder import Workspace

TITLE = "What ran"
HASH_SHOWN = 12


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    settings = workspace.settings
    return {
        "experiments": [
            {"task": task, "default": name == settings.default_experiment(task), **row}
            for task in TASKS
            for name in settings.experiments_of(task)
            for row in lake.rows(PartitionId(f"{task}_model", name))
        ],
        "inputs": [
            redacted(row) for code in workspace.wikis for row in lake.sorted_rows(PartitionId("dumps", code))
        ],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    return {
        "experiments": Table(
            "experiments",
            "The trained models. Each is kept at its best validation score.",
            [
                "Experiment",
                "Task",
                "Architecture",
                "Pretrained model",
                "Training examples",
                "Validation by step",
            ],
            [
                [
                    row["experiment"] + (" (default)" if row["default"] else ""),
                    *(row[name] or ABSENT for name in ("task", "architecture", "encoder")),
                    counted({source["source"]: source["count"] for source in row["examples"]}),
                    "; ".join(f"{count(at['step'])}: {fixed(at['validation'])}" for at in row["curve"])
                    or ABSENT,
                ]
                for row in summary["experiments"]
            ],
        ),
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
        "inputs": Table(
            "dumps",
            "The dumps and plots that were read.",
            ["File", "Date", "Bytes", "SHA-256"],
            [
                [row["path"], row["date"], row["bytes"], row["sha256"][:HASH_SHOWN]]
                for row in summary["inputs"]
            ],
        ),
        "data_sets": Table(
            "data-sets",
            "The other files that stages read.",
            ["File", "SHA-256"],
            _rows(summary["data_files"], HASH_SHOWN),
        ),
        "partitions": Table(
            "partitions",
            "Every partition of every table.",
            ["Partition", "State", "Rows", "Content hash", "Dropped"],
            [
                [
                    *(row[name] for name in ("name", "state", "rows")),
                    row["content_hash"] and row["content_hash"][:HASH_SHOWN],
                    counted(row["drops"]),
                ]
                for row in summary["partitions"]
            ],
        ),
    }


def _rows(values: dict[str, Any], characters: int | None = None) -> list[list[Cell]]:
    """A row for each name, or for each name and partition where partitions differ."""
    rows: list[list[Cell]] = []
    for name, value in values.items():
        cases = {f"{name} in {k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        rows += [[k, v if isinstance(v, int | None) else str(v)[:characters]] for k, v in cases.items()]
    return rows
