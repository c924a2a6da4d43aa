"""NER: the taggers' scores, the silver data, and the ways of transfer compared."""

from typing import Any

from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.spans.entities import ENTITY_TYPES
from glotforge.stats.results import trials_of
from glotforge.stats.tables import Rows, Score, count, counted, scores_of, table
from glotforge.tasks.ner.masakhaner import FOLDERS
from glotforge.tasks.ner.report.disagreements import agreement_table, compare_methods, side_by_side
from glotforge.tasks.ner.report.transfer import masakhaner_table, transfer_table
from glotforge.workspace.exported import showable
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

TITLE = "NER"

HEADLINES = {"en": "Entity F1, English", "de": "Entity F1, German"}


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    lake, targets = workspace.lake, workspace.settings.targets
    provenance = Provenance(lake, workspace)
    compared = {code: _compared(lake, code, provenance) for code in targets}
    return {
        "ner": lake.sorted_rows(PartitionId("ner_metrics")),
        "ner_transfer": lake.sorted_rows(PartitionId("ner_transfer")),
        "ner_silver": [found for code in targets if (found := _silver(lake, code))],
        "ner_projections": [
            {"language": code, **found} for code, found in compared.items() if found["sentences"]
        ],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    trials, transfer = trials_of(summary["ner"]), summary["ner_transfer"]
    defaults = {row["experiment"] for row in summary["experiments"] if row["default"]}
    overall = {t["test_set"]: t["scores"]["all"]["f1"] for t in trials if t["experiment"] in defaults}
    return {
        "headlines": [
            (label, Score.of(overall[code]), f"{count(overall[code]['count'])} test sentences")
            for code, label in HEADLINES.items()
            if code in overall
        ],
        "trials": trials,
        "scores": _scores_table(trials),
        "silver": _silver_table(summary["ner_silver"]),
        "transfer": transfer_table(transfer),
        "masakhaner": masakhaner_table(transfer),
        "has_masakhaner": any(row["test_set"] in FOLDERS for row in transfer),
        "agreement": agreement_table(summary["ner_projections"]),
        "examples": {
            found["language"]: list(map(side_by_side, found["examples"]))
            for found in summary["ner_projections"]
        },
    }


def _compared(lake: Lake, code: str, provenance: Provenance) -> dict[str, Any]:
    """Every sentence is counted, but only those with an open licence serve as examples."""
    rows = lake.sorted_rows(PartitionId("ner_projections", code))
    examples = compare_methods(showable("ner_projections", rows, provenance))["examples"]
    return compare_methods(rows) | {"examples": examples}


def _silver(lake: Lake, code: str) -> dict[str, Any] | None:
    commit = lake.commit(PartitionId("ner_silver", code))
    dropped = {why: number for why, number in commit.drops.items() if why != "over_cap"} if commit else {}
    if not commit or not (commit.rows or dropped):
        return None
    spans, confidences = 0, list[float]()
    for row in lake.rows(PartitionId("ner_silver", code)):
        spans += sum(tag.startswith("B-") for tag in row["tags"])
        confidences += row.get("confidences") or []
    return {
        "language": code,
        "method": commit.fingerprint.get("setting projection.method"),
        "sentences": commit.rows,
        "spans": spans,
        "mean_confidence": round(sum(sorted(confidences)) / len(confidences), 6) if confidences else None,
        "dropped": dropped,
    }


@table("entities")
def _scores_table(trials: list[dict[str, Any]]) -> Rows:
    """Entity F1 with its 95% interval, and F1 for each type."""
    yield "Experiment", "Test set", "In training", "Sentences", "F1", "Precision", "Recall", *ENTITY_TYPES
    for trial in trials:
        whole, is_seen = trial["scores"]["all"], "yes" if trial["trained_on"] else "no"
        scores = scores_of(whole, f1=3, precision=3, recall=3)
        by_type = (Score.of(trial["scores"].get(f"label={label}", {}).get("f1")) for label in ENTITY_TYPES)
        yield trial["experiment"], trial["test_set"], is_seen, whole["f1"]["count"], *scores, *by_type


@table("silver-entities")
def _silver_table(languages: list[dict[str, Any]]) -> Rows:
    """Projected training data. A sentence that lost a span is left out whole."""
    yield "Language", "Method", "Sentences", "Spans", "Mean confidence", "Left out"
    for row in languages:
        confidence, left_out = Score(row["mean_confidence"]), counted(row["dropped"])
        yield row["language"], row["method"], row["sentences"], row["spans"], confidence, left_out
