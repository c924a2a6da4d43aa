"""The report's tables on ReadMe++."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from glotforge.config.readability import RATINGS
from glotforge.lake.schema import Row
from glotforge.stats.leaderboards import (
    MEASURED,
    Figures,
    Headline,
    figures_of,
    leaderboard,
    models_of,
    unbuilt,
)
from glotforge.stats.results import WHOLE, Indexed, indexed
from glotforge.stats.tables import NOT_APPLICABLE, Cell, Missing, Rows, Score, Table, scores_of, table
from glotforge.tasks.readability.evaluation import FORMULA, MEAN, POOLED, UNSEEN_DOMAIN, UNSEEN_LANGUAGE
from glotforge.tasks.readability.medical import PLAIN, WITH_JARGON

METRICS = {"pearson": "Pearson", "spearman": "Spearman", "macro_f1": "Macro F1"}
FIVE_SHOT = "five-shot:"
ASSETS = ("readability_metrics", "readability_llm_metrics")


def grouped(results: Iterable[Row]) -> Indexed:
    """In the order of the tables: by rater, and a test set called "mean" last."""
    return indexed(sorted(results, key=lambda row: (row["experiment"], row["test_set"] == MEAN)))


def llm_results(summary: dict[str, Any]) -> list[Row]:
    """Marked, since a language model may share its name with an experiment."""
    return [{**row, "experiment": FIVE_SHOT + row["experiment"]} for row in summary["readability_llms"]]


def pearson(results: Indexed, rater: str, test_set: str, subset: str) -> Score | Missing:
    """The correlation, where it was measured."""
    return Score.of(results.get((rater, test_set, subset), {}).get("pearson"))


def shown(experiment: str) -> str:
    """A rater's name in a table."""
    return experiment.replace(":", ": ")


def blocks(figures: Figures) -> dict[str, Figures]:
    """An LLM that was given only some sentences does not compete with the raters that had them all."""
    sizes = {
        name: {key: one["pearson"]["count"] for key, one in row.items()} for name, row in figures.items()
    }
    sampled = {
        name: figures[name]
        for name, own in sizes.items()
        if name.startswith(FIVE_SHOT)
        and any(size < other.get(key, 0) for key, size in own.items() for other in sizes.values())
    }
    whole = {name: row for name, row in figures.items() if name not in sampled}
    return {MEASURED: whole, "Measured on a sample: see the paired tests": sampled}


def readmepp_table(summary: dict[str, Any]) -> Table:
    """A mean is shown only for the raters that have every language."""
    results = [*summary["readability"], *_general(llm_results(summary)), *summary["readability_formulas"]]
    lacking = unbuilt(summary, "readability_model|readability_predictions")
    figures = figures_of(results, first=[*models_of(summary, "readability"), *lacking])
    tested = sorted({*chain(*figures.values())} - {MEAN})
    languages = {*tested} - {RATINGS}
    rows = {
        shown(name): {code: scores for code, scores in found.items() if code != MEAN or languages <= {*found}}
        for name, found in figures.items()
        if found or name in lacking
    }

    def why(rater: str, code: str) -> str | None:
        if code == MEAN and rows[rater]:
            return "not tested on every language"
        return "the formula is not defined for this language" if rater.startswith(FORMULA) else None

    return leaderboard(
        "readability",
        "Readability. Pearson's correlation with the CEFR levels of the test sentences of ReadMe++ "
        "(Naous et al. 2024), or of the files in its place.",
        assets=ASSETS,
        columns={code: code for code in tested} | ({MEAN: "Mean"} if len(languages) > 1 else {}),
        metrics=["pearson"],
        measured=blocks(rows),
        why=why,
    )


def headline(summary: dict[str, Any], default: str) -> Headline:
    """The default rater's mean over its languages."""
    found = figures_of(summary["readability"]).get(default, {})
    about = f"{default}, mean of {', '.join(code for code in found if code not in (MEAN, RATINGS))}"
    return Headline(
        "Readability Pearson", ASSETS[0], found.get(MEAN, {}).get("pearson"), about, system=default
    )


def _general(results: Iterable[Row]) -> list[Row]:
    return [row for row in results if row["test_set"] not in (PLAIN, WITH_JARGON)]


@table("readability-scores", *ASSETS)
def agreement(summary: dict[str, Any]) -> Rows:
    """Agreement with the test sets' levels, from 1 (A1) to 6 (C2), with 95% intervals. A formula is tested
    only in the languages that it is defined for.
    """
    yield "Rater", "Test set", *METRICS.values(), "Sentences", "In training"
    llms = _general(llm_results(summary))
    for results in (summary["readability"], llms, summary["readability_formulas"]):
        for (name, test_set, subset), scores in grouped(results).items():
            if subset == WHOLE:
                is_seen = "yes" if scores["pearson"]["trained_on"] else "no"
                yield shown(name), test_set, *_figures(scores), is_seen


@table("readability-transfer", "readability_transfer_metrics")
def unseen_languages(summary: dict[str, Any]) -> Rows:
    """Pearson's correlation when the rater is trained again without the tested language, or without the
    tested sentence's domain in any language.
    """
    yield "Rater", "Test set", "All in training", "Domain left out", "Language left out", "Sentence length"
    left_out = grouped(summary["readability_transfer"])
    results = indexed([*summary["readability"], *summary["readability_formulas"]]) | left_out
    tested = ((name.partition(":")[2], code) for name, code, subset in left_out if subset == WHOLE)
    for name, code in dict.fromkeys(tested):
        raters = name, UNSEEN_DOMAIN + name, UNSEEN_LANGUAGE + name, FORMULA + "length"
        yield name, code, *(pearson(results, rater, code, WHOLE) for rater in raters)


@table("readability-domains", ASSETS[0])
def domains(summary: dict[str, Any], default: str) -> Rows:
    """The default rater by domain, with the languages pooled. Levels vary less within a domain, so
    correlations are lower than on a whole test set. metrics.json has each rater, language and domain.
    """
    yield "Domain", *METRICS.values(), "Sentences", "Pearson, domain left out"
    left_out = indexed(summary["readability_transfer"])
    for (name, test_set, subset), scores in indexed(summary["readability_domains"]).items():
        if (name, test_set) == (default, POOLED):
            unseen = pearson(left_out, UNSEEN_DOMAIN + name, POOLED, subset)
            yield subset.removeprefix("domain="), *_figures(scores), unseen


def _figures(scores: dict[str, Row]) -> list[Cell]:
    return [*scores_of(scores, *METRICS, absent=NOT_APPLICABLE), scores["pearson"]["count"]]
