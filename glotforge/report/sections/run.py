"""What ran, on which data and models."""

from typing import Any

from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.models.settings import TASKS
from glotforge.redaction import redacted
from glotforge.report.tables import ABSENT, Table, count, counted, fixed
from glotforge.workspace.folder import Workspace

HASH_SHOWN = 12


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    settings = workspace.settings
    return {
        "experiments": [
            {"task": task, "default": name == settings.default_experiment(task), **row}
            for task in TASKS
            for name in settings.experiments_of(task)
            for row in lake.rows(Address(f"{task}_model", name))
        ],
        "inputs": [
            redacted(row) for code in workspace.wikis for row in lake.sorted_rows(Address("dumps", code))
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
            [[name, revision[:HASH_SHOWN]] for name, revision in summary["pretrained_models"].items()],
        ),
        "caps": Table(
            "caps",
            "The limits in force. The table of partitions says how much each one left out.",
            ["Setting", "Value"],
            [
                [name, value if isinstance(value, int) else str(value)]
                for name, value in summary["caps"].items()
            ],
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
            [[name, checksum[:HASH_SHOWN]] for name, checksum in summary["data_files"].items()],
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
