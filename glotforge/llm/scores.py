"""Turns the rows of `llm_answers` into those of `llm_ordering_metrics`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from glotforge.lake.schemas import Row
from glotforge.llm.ordering import MEMORY_PREFIX
from glotforge.metrics.ordering import ordering_scores
from glotforge.metrics.results import WHOLE, Results, Trial
from glotforge.metrics.shares import percent

ALL_MEMORY = f"{MEMORY_PREFIX}all"


def score_answers(answers: Iterable[Row]) -> Results:
    """For each model and test set: τ, PMR and the parse-error rate, and any rate of recall."""
    groups = defaultdict(list)
    for row in answers:
        groups[row["model"], row["test_set"], row["question"]].append(row)
        if row["test_set"].startswith(MEMORY_PREFIX):
            groups[row["model"], ALL_MEMORY, row["question"]].append(row)
    for (model, test_set, question), rows in groups.items():
        trial = Trial(model, test_set, trained_on=False)
        if question == "recall":
            yield _rate(trial, "recall_rate", [row["recalled"] for row in rows])
        else:
            yield from trial.ordering(
                ordering_scores([row["gold"] for row in rows], [row["order"] for row in rows])
            )
            yield _rate(trial, "parse_error_rate", [row["parse_error"] for row in rows])


def _rate(trial: Trial, metric: str, flags: Sequence[bool]) -> Row:
    value, interval = percent(sum(flags), len(flags))
    return trial.row(WHOLE, metric, value, len(flags), interval)
