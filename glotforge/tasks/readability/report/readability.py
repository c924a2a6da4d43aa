"""Readability: the raters on ReadMe++ and MedReadMe, and the levels of the stories."""

from collections import defaultdict
from collections.abc import Iterator
from operator import countOf
from statistics import fmean
from typing import Any

from glotforge.config.names import language_of
from glotforge.config.readability import RATINGS, SUPERVISED
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.stats.bootstrap import mean_interval
from glotforge.stats.leaderboards import leading, paired_tests
from glotforge.stats.results import WHOLE
from glotforge.stats.tables import Rows, Score, table
from glotforge.tasks.readability.evaluation import FORMULA, MEAN
from glotforge.tasks.readability.metrics import MIN_RATINGS_FOR_INTERVAL
from glotforge.tasks.readability.report import medreadme_tables, readmepp_tables
from glotforge.tasks.readability.scale import CEFR_LEVELS
from glotforge.workspace.folder import Workspace

TITLE = "Readability"


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    lake = workspace.lake
    results = lake.sorted_rows(PartitionId("readability_metrics"))
    whole = [row for row in results if row["subset"] == WHOLE]
    levels = {
        code: {row["story_id"]: row["cefr"] for row in lake.rows(PartitionId("readability_scores", code))}
        for code in workspace.wikis
    }
    return {
        "readability": [row for row in whole if not row["experiment"].startswith(FORMULA)],
        "readability_formulas": [row for row in whole if row["experiment"].startswith(FORMULA)],
        "readability_domains": [row for row in results if row["subset"].startswith("domain=")],
        "readability_comparisons": [
            row for row in results if row["subset"].startswith(("against=", "seed="))
        ],
        "readability_transfer": lake.sorted_rows(PartitionId("readability_transfer_metrics")),
        "readability_llms": lake.sorted_rows(PartitionId("readability_llm_metrics")),
        "readability_data": dict(_training_data(workspace)),
        "medreadme": lake.sorted_rows(PartitionId("medreadme_metrics")),
        "readability_levels": {
            code: {level: countOf(of_wiki.values(), level) for level in CEFR_LEVELS}
            for code, of_wiki in levels.items()
        },
        "ordering_by_level": _ordering_by_level(workspace, lake, levels),
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    default = leading(summary, "readability")
    results = {
        row["test_set"]: row
        for row in summary["readability"]
        if (row["experiment"], row["metric"]) == (default, "pearson")
    }
    tested = [code for code in results if code not in (MEAN, RATINGS)]
    plotted = sorted(results.values(), key=lambda row: row["test_set"] == MEAN)
    return {
        "headlines": [tables.headline(summary, default) for tables in (readmepp_tables, medreadme_tables)],
        "leaderboards": {
            "readmepp": readmepp_tables.readmepp_table(summary),
            "medreadme": medreadme_tables.table_7(summary),
        },
        "paired": paired_tests(
            "readability-paired-tests",
            readmepp_tables.ASSETS,
            [
                *summary["readability_comparisons"],
                *readmepp_tables.llm_results(summary),
                *summary["medreadme"],
            ],
            "pearson",
        ),
        "default": [{"scores": {WHOLE: {"pearson": row}}} for row in plotted],
        "tested": tested,
        "rated": [pair for pair in summary["readability_levels"].items() if any(pair[1].values())],
        "agreement": readmepp_tables.agreement(summary),
        "languages": readmepp_tables.unseen_languages(summary),
        "domains": readmepp_tables.domains(summary, default),
        "levels": _levels_table(summary, tested),
        "ordering": _ordering_table(summary, tested),
        "weights": medreadme_tables.weights(summary),
        "jargon": medreadme_tables.jargon(summary),
    }


def _training_data(workspace: Workspace) -> Iterator[tuple[str, list[str]]]:
    """What each supervised rater was built from, whatever glotforge.toml says now."""
    for name in workspace.settings.experiments_of("readability"):
        commit = workspace.lake.commit(PartitionId("readability_model", workspace.settings.first_run(name)))
        table = f"setting experiments.{name}"
        if commit and commit.fingerprint.get(f"{table}.architecture") in SUPERVISED:
            yield name, commit.fingerprint[f"{table}.data"]


def _ordering_by_level(workspace: Workspace, lake: Lake, levels: dict[str, dict[str, str]]) -> list[Row]:
    experiment = workspace.settings.default_experiment("ordering")
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    run = experiment and workspace.settings.first_run(experiment)
    for row in lake.sorted_rows(PartitionId("ordering_predictions", run)) if run else []:
        if level := levels.get(row["test_set"], {}).get(row["story_id"]):
            groups[row["test_set"], level].append(row)
    return [
        {"experiment": experiment, "language": code, "cefr": level, **_accuracy(rows)}
        for (code, level), rows in sorted(groups.items())
    ]


def _accuracy(rows: list[Row]) -> Row:
    taus = [row["tau"] for row in rows]
    low, high = mean_interval(taus) if len(rows) >= MIN_RATINGS_FOR_INTERVAL else (None, None)
    return {
        "stories": len(rows),
        "mean_sentences": fmean(len(row["order"]) for row in rows),
        "tau": fmean(taus),
        "low": low,
        "high": high,
        "pmr": 100 * taus.count(1) / len(taus),
    }


def _tested(code: str, tested: list[str]) -> str:
    return "yes" if language_of(code) in tested else "never tested"


@table("readability-levels", "readability_scores")
def _levels_table(summary: dict[str, Any], tested: list[str]) -> Rows:
    """Stories by the default rater's level. Where it was never tested, its levels are uncalibrated."""
    yield "Language", "Rater tested", *CEFR_LEVELS, "Over the cap"
    drops = {partition["name"]: sum(partition["drops"].values()) for partition in summary["partitions"]}
    for code, counts in summary["readability_levels"].items():
        if any(counts.values()):
            over_cap = drops.get(str(PartitionId("readability_scores", code)), 0)
            yield code, _tested(code, tested), *counts.values(), over_cap


@table("ordering-by-level", "ordering_metrics")
def _ordering_table(summary: dict[str, Any], tested: list[str]) -> Rows:
    """The default ordering model on the test stories of each level. These are plain means, not stratified by
    length, so mind the number of sentences when comparing levels.
    """
    yield "Language", "Level", "τ", "PMR", "Stories", "Mean sentences", "Rater tested"
    for row in summary["ordering_by_level"]:
        code, length = row["language"], Score(row["mean_sentences"], 1)
        tau, pmr = Score(row["tau"], 3, row["low"], row["high"]), Score(row["pmr"], 1)
        yield code, row["cefr"], tau, pmr, row["stories"], length, _tested(code, tested)
