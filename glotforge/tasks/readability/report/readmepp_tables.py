"""The report's tables on ReadMe++."""

from collections.abc import Iterable
from typing import Any

from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Indexed, indexed
from glotforge.stats.tables import NOT_RUN, Cell, Rows, Score, table
from glotforge.tasks.readability.evaluation import FORMULA, MEAN, POOLED, UNSEEN_DOMAIN, UNSEEN_LANGUAGE
from glotforge.tasks.readability.medical import PLAIN, WITH_JARGON

METRICS = {"pearson": "Pearson", "spearman": "Spearman", "macro_f1": "Macro F1"}
FIVE_SHOT = "five-shot:"


def grouped(results: Iterable[Row]) -> Indexed:
    """In the order of the tables: by rater, and a test set called "mean" last."""
    return indexed(sorted(results, key=lambda row: (row["experiment"], row["test_set"] == MEAN)))


def llm_results(summary: dict[str, Any]) -> list[Row]:
    """Marked, since a language model may share its name with an experiment."""
    return [{**row, "experiment": FIVE_SHOT + row["experiment"]} for row in summary["readability_llms"]]


def pearson(results: Indexed, rater: str, test_set: str, subset: str) -> Score | None:
    """The correlation, where it was measured."""
    return Score.of(results.get((rater, test_set, subset), {}).get("pearson"))


def shown(experiment: str) -> str:
    """A rater's name in a table."""
    return experiment.replace(":", ": ")


@table("readability")
def agreement(summary: dict[str, Any]) -> Rows:
    """Agreement with the test sets' levels, from 1 (A1) to 6 (C2), with 95% intervals. A formula is tested
    only in the languages that it is defined for.
    """
    yield "Rater", "Test set", "In training", "Sentences", *METRICS.values()
    llms = [row for row in llm_results(summary) if row["test_set"] not in (PLAIN, WITH_JARGON)]
    for results in (summary["readability"], llms, summary["readability_formulas"]):
        for (name, test_set, subset), scores in grouped(results).items():
            if subset == WHOLE:
                is_seen = "yes" if scores["pearson"]["trained_on"] else "no"
                yield shown(name), test_set, is_seen, *_figures(scores)
    if not llms and (summary["readability"] or summary["readability_formulas"]):
        yield "five-shot LLM", NOT_RUN, None, None, *[None] * len(METRICS)


@table("readability-transfer")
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
        yield name, code, *(pearson(results, rater, code, WHOLE) or NOT_RUN for rater in raters)


@table("readability-domains")
def domains(summary: dict[str, Any], default: str) -> Rows:
    """The default rater by domain, with the languages pooled. Levels vary less within a domain, so
    correlations are lower than on a whole test set. metrics.json has each rater, language and domain.
    """
    yield "Domain", "Sentences", *METRICS.values(), "Pearson, domain left out"
    left_out = indexed(summary["readability_transfer"])
    for (name, test_set, subset), scores in indexed(summary["readability_domains"]).items():
        if (name, test_set) == (default, POOLED):
            unseen = pearson(left_out, UNSEEN_DOMAIN + name, POOLED, subset) or NOT_RUN
            yield subset.removeprefix("domain="), *_figures(scores), unseen


def _figures(scores: dict[str, Row]) -> list[Cell]:
    return [scores["pearson"]["count"], *(Score.of(scores.get(metric)) for metric in METRICS)]
