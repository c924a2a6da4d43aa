"""NER: the taggers' scores, the silver data, and the ways of transfer compared."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.stats.leaderboards import (
    MEASURED,
    Figures,
    Headline,
    figures_of,
    leaderboard,
    leading,
    models_of,
    paired_tests,
    unbuilt,
)
from glotforge.stats.results import trials_of
from glotforge.stats.tables import (
    NOT_APPLICABLE,
    Missing,
    Rows,
    Score,
    Table,
    count,
    counted,
    listed,
    scores_of,
    table,
)
from glotforge.tasks.ner.report.disagreements import agreement_table, compare_methods, side_by_side
from glotforge.tasks.ner.report.transfer import (
    headline,
    labels_of,
    masakhaner_table,
    other_languages_table,
    transfer_table,
)
from glotforge.workspace.exported import showable
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

TITLE = "NER"


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    lake, targets = workspace.lake, workspace.settings.targets
    provenance = Provenance(lake, workspace)
    compared = {code: _compared(lake, code, provenance) for code in targets}
    return {
        "ner": lake.sorted_rows(PartitionId("ner_metrics")),
        "ner_transfer": lake.sorted_rows(PartitionId("ner_transfer")),
        "ner_transfer_is_joint": bool(workspace.settings.ner.transfer.joint),
        "ner_silver": [found for code in targets if (found := _silver(lake, code))],
        "ner_projections": [
            {"language": code, **found} for code, found in compared.items() if found["sentences"]
        ],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    trials, transfer = trials_of(summary["ner"]), summary["ner_transfer"]
    labels = labels_of(summary["ner"])
    figures = figures_of(
        summary["ner"], first=[*models_of(summary, "ner"), *unbuilt(summary, "ner_model|ner_predictions")]
    )
    return {
        "headlines": [*_headlines(leading(summary, "ner"), figures), headline(transfer)],
        "leaderboards": {
            "taggers": _leaderboard(figures, labels),
            "transfer": other_languages_table(transfer, summary["ner_transfer_is_joint"]),
            "masakhaner": masakhaner_table(transfer, summary["ner_transfer_is_joint"]),
        },
        "paired": paired_tests("ner-paired-tests", ["ner_metrics"], summary["ner"], "f1"),
        "trials": trials,
        "scores": _scores_table(trials, labels),
        "silver": _silver_table(summary["ner_silver"]),
        "transfer": transfer_table(transfer),
        "agreement": agreement_table(summary["ner_projections"]),
        "examples": {
            found["language"]: list(map(side_by_side, found["examples"]))
            for found in summary["ner_projections"]
        },
    }


def _headlines(name: str, figures: Figures) -> Iterator[Headline]:
    """The default tagger in English and in one other language."""
    tested = figures.get(name, {})
    for code in _test_sets([tested])[:2] or [SOURCE_LANGUAGE]:
        result = tested.get(code, {}).get("f1")
        about = f"{name}, {count(result['count'])} sentences" if result else ""
        yield Headline(f"Entity F1, {code}", "ner_metrics", result, about, system=name)


def _test_sets(by_system: Iterable[Iterable[str]]) -> list[str]:
    return sorted({*chain(*by_system)}, key=lambda code: (code != SOURCE_LANGUAGE, code))


def _leaderboard(figures: Figures, labels: list[str]) -> Table:
    return leaderboard(
        "ner",
        f"Named entities. Micro F1 over exact spans of {listed(labels, 8)}. Our training data in languages "
        "other than English is machine-translated, with projected labels. Each test set has its own "
        "domain and labelling rules.",
        assets=["ner_metrics"],
        columns={code: code for code in _test_sets(figures.values())},
        metrics=["f1"],
        measured={MEASURED: figures},
    )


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


@table("entities", "ner_metrics")
def _scores_table(trials: list[dict[str, Any]], labels: list[str]) -> Rows:
    """Entity F1 with its 95% interval, and F1 for each type."""
    yield "Experiment", "Test set", "F1", "Precision", "Recall", *labels, "Sentences", "In training"
    for trial in trials:
        whole, is_seen = trial["scores"]["all"], "yes" if trial["trained_on"] else "no"
        scores = scores_of(whole, "f1", "precision", "recall")
        results = (trial["scores"].get(f"label={label}", {}).get("f1") for label in labels)
        by_type = (Score.of(result, Missing("no such entity")) for result in results)
        yield trial["experiment"], trial["test_set"], *scores, *by_type, whole["f1"]["count"], is_seen


@table("silver-entities")
def _silver_table(languages: list[dict[str, Any]]) -> Rows:
    """Projected training data. A sentence that lost a span is left out whole."""
    yield "Language", "Method", "Sentences", "Spans", "Mean confidence", "Left out"
    for row in languages:
        confidence = NOT_APPLICABLE if row["mean_confidence"] is None else Score(row["mean_confidence"])
        method = row["method"] or Missing("not recorded")
        yield row["language"], method, row["sentences"], row["spans"], confidence, counted(row["dropped"])
