"""The report's tables on ReadMe++."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE
from glotforge.stats.tables import NOT_RUN, Cell, Score, Table
from glotforge.tasks.readability.evaluation import FORMULA, MEAN, POOLED, UNSEEN_DOMAIN, UNSEEN_LANGUAGE
from glotforge.tasks.readability.medical import PLAIN, WITH_JARGON

METRICS = {"pearson": "Pearson", "spearman": "Spearman", "macro_f1": "Macro F1"}
FIVE_SHOT = "five-shot:"


def grouped(results: Iterable[Row]) -> dict[tuple[str, str, str], dict[str, Row]]:
    """Results by experiment, test set and subset, then by metric. A test set called "mean" comes last."""
    groups: dict[tuple[str, str, str], dict[str, Row]] = defaultdict(dict)
    for row in sorted(results, key=lambda row: (row["experiment"], row["test_set"] == MEAN)):
        groups[row["experiment"], row["test_set"], row["subset"]][row["metric"]] = row
    return dict(groups)


def llm_results(summary: dict[str, Any]) -> list[Row]:
    """Marked, since a language model may share its name with an experiment."""
    return [{**row, "experiment": FIVE_SHOT + row["experiment"]} for row in summary["readability_llms"]]


def shown(experiment: str) -> str:
    """A rater's name in a table."""
    return experiment.replace(":", ": ")


def agreement(summary: dict[str, Any]) -> Table:
    """Every rater in every language."""
    llms = [row for row in llm_results(summary) if row["test_set"] not in (PLAIN, WITH_JARGON)]
    rows: list[list[Cell]] = [
        [shown(name), test_set, "yes" if scores["pearson"]["trained_on"] else "no", *_figures(scores)]
        for results in (summary["readability"], llms, summary["readability_formulas"])
        for (name, test_set, subset), scores in grouped(results).items()
        if subset == WHOLE
    ]
    if rows and not llms:
        rows.append(["five-shot LLM", NOT_RUN, None, None, *[None] * len(METRICS)])
    return Table(
        "readability",
        "Agreement with the test sets' levels, from 1 (A1) to 6 (C2), with 95% intervals. "
        "A formula is tested only in the languages that it is defined for.",
        ["Rater", "Test set", "In training", "Sentences", *METRICS.values()],
        rows,
    )


def unseen_languages(summary: dict[str, Any]) -> Table:
    """Each language with and without its own training data."""
    results = grouped(
        [*summary["readability"], *summary["readability_formulas"], *summary["readability_transfer"]]
    )
    tested = {
        (name.partition(":")[2], test_set): None
        for name, test_set, subset in grouped(summary["readability_transfer"])
        if subset == WHOLE
    }

    def pearson(name: str, test_set: str) -> Cell:
        return Score.of(results.get((name, test_set, WHOLE), {}).get("pearson")) or NOT_RUN

    return Table(
        "readability-transfer",
        "Pearson's correlation when the rater is trained again without the tested language, or without "
        "the tested sentence's domain in any language.",
        ["Rater", "Test set", "All in training", "Domain left out", "Language left out", "Sentence length"],
        [
            [
                name,
                code,
                *(pearson(prefix + name, code) for prefix in ("", UNSEEN_DOMAIN, UNSEEN_LANGUAGE)),
                pearson(FORMULA + "length", code),
            ]
            for name, code in tested
        ],
    )


def domains(summary: dict[str, Any], default: str) -> Table:
    """The default rater in each domain."""
    left_out = grouped(summary["readability_transfer"])
    return Table(
        "readability-domains",
        "The default rater by domain, with the languages pooled. Levels vary less within a domain, so "
        "correlations are lower than on a whole test set. metrics.json has each rater, language and domain.",
        ["Domain", "Sentences", *METRICS.values(), "Pearson, domain left out"],
        [
            [
                subset.removeprefix("domain="),
                *_figures(scores),
                Score.of(left_out.get((UNSEEN_DOMAIN + name, POOLED, subset), {}).get("pearson")) or NOT_RUN,
            ]
            for (name, test_set, subset), scores in grouped(summary["readability_domains"]).items()
            if (name, test_set) == (default, POOLED)
        ],
    )


def _figures(scores: dict[str, Row]) -> list[Cell]:
    return [scores["pearson"]["count"], *(Score.of(scores.get(metric)) for metric in METRICS)]
