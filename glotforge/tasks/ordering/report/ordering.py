"""Sentence ordering: MultiSO's three tasks and its Books, baselines, paired tests and training curves."""

from typing import Any

from glotforge.config.names import CONTROL
from glotforge.config.ordering import WHOLE_WIKI
from glotforge.lake.commits import PartitionId
from glotforge.stats.leaderboards import Headline, leading, models_of, paired_tests
from glotforge.stats.results import WHOLE, trials_of
from glotforge.stats.tables import metric_of
from glotforge.tasks.ordering.evaluation import by_test_set
from glotforge.tasks.ordering.metrics import signature
from glotforge.tasks.ordering.published import published_cells
from glotforge.tasks.ordering.report import tables
from glotforge.tasks.ordering.report.leaderboards import METRICS, leaderboards
from glotforge.tasks.ordering.report.llm_tables import llm_ordering_table, memory_table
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
        partition = PartitionId("ordering_predictions", workspace.settings.first_run(experiment))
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
    models = models_of(summary, "ordering")
    trials: list[dict[str, Any]] = [
        trial | {"model": models[trial["experiment"]], "tau_by_length": _tau_by_length(trial)}
        for trial in trials_of(summary["ordering"])
        if trial["experiment"] in models
    ]
    trials.sort(key=lambda trial: not trial["model"]["default"])
    of_default = [trial for trial in trials if trial["model"]["default"]]
    distinct = (t for t in of_default if t["test_set"] != CONTROL and not t["test_set"].endswith(WHOLE_WIKI))
    return {
        "headlines": _headlines(leading(summary, "ordering"), trials),
        "leaderboards": dict(leaderboards(summary)),
        "default_trials": of_default,
        "largest_trials": sorted(distinct, key=lambda trial: -trial["scores"]["all"]["tau"]["count"])[:3],
        "scores": tables.scores(trials),
        "details": [
            (
                "Paired tests",
                paired_tests("ordering-paired-tests", ["ordering_metrics"], summary["ordering"], *METRICS),
            ),
            ("Stories left out", tables.left_out(summary["ordering_left_out"])),
            ("The default model by story length", tables.by_length(of_default)),
            ("MultiSO's Tables 3 and 4", tables.published()),
            ("Signatures", tables.signatures(summary["ordering_signatures"])),
        ],
        "llms": llm_ordering_table(summary["llm_ordering"]),
        "contrasts": paired_tests(
            "llm-contrasts", ["llm_ordering_metrics"], summary["llm_ordering"], *METRICS
        ),
        "memory": memory_table(summary["llm_ordering"]),
        "curves": [
            _curve_plot(row) for row in summary["experiments"] if row["task"] == "ordering" and row["curve"]
        ],
    }


def _tau_by_length(trial: tables.Trial) -> list[tuple[int, float]]:
    strata = (name for name in trial["scores"] if name.startswith("length="))
    return sorted((int(name.partition("=")[2]), trial["scores"][name]["tau"]["value"]) for name in strata)


def _headlines(system: str, trials: list[tables.Trial]) -> list[Headline]:
    """On English, if it was tested."""
    own = (trial for trial in trials if trial["experiment"] == system)
    trial = min(own, key=lambda trial: trial["test_set"] != "en", default=None)
    name, scores, about = "en", {}, ""
    if trial:
        name, scores, unknown = trial["test_set"], trial["scores"][WHOLE], tables.unknown_works(trial)
        about = f"{system}, {scores['tau']['count']:,} stories"
        about += f", {unknown:,} of unknown works" if unknown else ""
    return [
        Headline(
            f"Ordering {metric_of(metric).label}, {name}",
            "ordering_metrics",
            scores.get(metric),
            about,
            quoted,
            "MultiSO's mBERT",
            system,
        )
        for metric, quoted in zip(METRICS, published_cells(name, ["mBERT"]), strict=True)
    ]


def _curve_plot(model: dict[str, Any]) -> dict[str, Any]:
    """A line for the loss and one for validation τ, each on its own scale."""
    curve = model["curve"]
    steps = max(point["step"] for point in curve)
    lines = []
    for key, name in (("loss", "training loss"), ("validation", "validation τ")):
        if values := {point["step"]: point[key] for point in curve if point[key] is not None}:
            lines.append({"name": name, **_placed(values, steps)})
    return {"experiment": model["run"], "steps": steps, "lines": lines}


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
