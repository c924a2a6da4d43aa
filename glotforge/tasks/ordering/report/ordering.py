"""Sentence ordering: MultiSO's three tasks and its Books, baselines, paired tests and training curves."""

from typing import Any

from glotforge.config.names import CONTROL
from glotforge.config.ordering import WHOLE_WIKI
from glotforge.lake.commits import PartitionId
from glotforge.stats.results import trials_of
from glotforge.stats.tables import Score
from glotforge.tasks.ordering.evaluation import by_test_set
from glotforge.tasks.ordering.metrics import signature
from glotforge.tasks.ordering.report import tables
from glotforge.tasks.ordering.report.llm_tables import llm_contrast_table, llm_ordering_table, memory_table
from glotforge.workspace.folder import Workspace

TITLE = "Ordering"
LEFT, RIGHT, TOP, BOTTOM = 55, 435, 30, 170  # Of a training curve, in the plot that ordering.html draws.


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    lake = workspace.lake
    gold, sentences = {}, {}
    for row in lake.rows(PartitionId("ordering_puzzles")):
        gold[row["id"]], sentences[row["id"]] = row["order"], row["sentences"]
    signatures: dict[str, str] = {}
    left_out, default = [], workspace.settings.default_experiment("ordering")
    for experiment in sorted(workspace.settings.experiments_of("ordering"), key=lambda name: name != default):
        partition = PartitionId("ordering_predictions", experiment)
        for drop, count in commit.drops.items() if (commit := lake.commit(partition)) else ():
            name, _, reason = drop.rpartition(": ")
            left_out.append({"experiment": experiment, "test_set": name, "reason": reason, "count": count})
        for name, rows in by_test_set(lake.rows(partition)).items():
            ids = [row["id"] for row in rows.values()]
            # Predictions left by a failed run may be of puzzles that are gone.
            if all(puzzle_id in gold for puzzle_id in ids):
                signed = signature({puzzle_id: gold[puzzle_id] for puzzle_id in ids}, sentences)
                if signatures.setdefault(name, signed) != signed:  # It has seen other works.
                    signatures[f"{experiment}/{name}"] = signed
    return {
        "ordering": lake.sorted_rows(PartitionId("ordering_metrics")),
        "ordering_left_out": left_out,
        "llm_ordering": lake.sorted_rows(PartitionId("llm_ordering_metrics")),
        "ordering_signatures": dict(sorted(signatures.items())),
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    listed = [model for model in summary["experiments"] if model["task"] == "ordering"]
    models = {model["experiment"]: model for model in sorted(listed, key=lambda model: not model["default"])}
    trials: list[dict[str, Any]] = [
        trial | {"model": models[trial["experiment"]], "tau_by_length": _tau_by_length(trial)}
        for trial in trials_of(summary["ordering"])
        if trial["experiment"] in models
    ]
    trials.sort(key=lambda trial: not trial["model"]["default"])
    of_default = [trial for trial in trials if trial["model"]["default"]]
    distinct = (t for t in of_default if t["test_set"] != CONTROL and not t["test_set"].endswith(WHOLE_WIKI))
    english = [trial for trial in of_default if trial["test_set"] == "en"]
    return {
        "headlines": [
            ("Ordering τ, English", Score.of(trial["scores"]["all"]["tau"]), _small_print(trial))
            for trial in english
        ],
        "default_trials": of_default,
        "largest_trials": sorted(distinct, key=lambda trial: -trial["scores"]["all"]["tau"]["count"])[:3],
        "tasks": list(tables.tasks(trials)) if trials else [],
        "left_out": tables.left_out(summary["ordering_left_out"]),
        "details": [
            ("Paired tests", tables.paired_tests(trials)),
            ("The default model by story length", tables.by_length(of_default)),
            ("MultiSO's Tables 3 and 4", tables.published()),
            ("Signatures", tables.signatures(summary["ordering_signatures"])),
        ],
        "llms": llm_ordering_table(summary["llm_ordering"]),
        "contrasts": llm_contrast_table(summary["llm_ordering"]),
        "memory": memory_table(summary["llm_ordering"]),
        "curves": [_curve_plot(model) for model in models.values() if model["curve"]],
    }


def _tau_by_length(trial: tables.Trial) -> list[tuple[int, float]]:
    strata = (name for name in trial["scores"] if name.startswith("length="))
    return sorted((int(name.partition("=")[2]), trial["scores"][name]["tau"]["value"]) for name in strata)


def _small_print(trial: tables.Trial) -> str:
    stories, unknown = trial["scores"]["all"]["tau"]["count"], tables.unknown_works(trial)
    return f"{stories:,} test stories" + (f", {unknown:,} of them of unknown works" if unknown else "")


def _curve_plot(model: dict[str, Any]) -> dict[str, Any]:
    """A line for the loss and one for validation τ, each on its own scale."""
    curve = model["curve"]
    steps = max(point["step"] for point in curve)
    lines = []
    for key, name in (("loss", "training loss"), ("validation", "validation τ")):
        if values := {point["step"]: point[key] for point in curve if point[key] is not None}:
            lines.append({"name": name, **_placed(values, steps)})
    return {"experiment": model["experiment"], "steps": steps, "lines": lines}


def _placed(values: dict[int, float], steps: int) -> dict[str, Any]:
    low, high = min(values.values()), max(values.values())
    margin = max((high - low) / 10, 0.01)
    low, high = low - margin, high + margin

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    return {
        "ticks": [(y(value), value) for value in (low, (low + high) / 2, high)],
        "points": [(round(LEFT + (RIGHT - LEFT) * step / steps, 1), y(v), v) for step, v in values.items()],
    }
