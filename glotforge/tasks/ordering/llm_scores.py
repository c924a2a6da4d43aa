"""Turns the rows of `llm_answers` into those of `llm_ordering_metrics`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.stats.shares import percent
from glotforge.tasks.ordering.llm import MEMORY_PREFIX
from glotforge.tasks.ordering.metrics import (
    compare,
    comparison_rows,
    score_rows,
    scores_from_taus,
    story_taus,
)
from glotforge.tasks.ordering.puzzles import control_of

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
        yield from _unanswered(trial, question, rows)
        if question == "recall":
            yield _rate(trial, "recall_rate", [row["recalled"] for row in rows])
            continue
        taus, lengths = _taus(rows), [len(row["gold"]) for row in rows]
        yield from score_rows(trial, scores_from_taus(taus, lengths))
        yield _rate(trial, "parse_error_rate", [row["parse_error"] for row in rows])
        if control := control_of(test_set, [name for owner, name, _ in groups if owner == model]):
            # A set and its control have the same story ids, and so the same sample.
            controls = {row["story_id"]: row for row in groups[model, control, question]}
            other_taus = _taus([controls[row["story_id"]] for row in rows])
            yield from comparison_rows(trial, control, compare(taus, other_taus, lengths))


def _taus(rows: Sequence[Row]) -> list[float]:
    """A story with no answer earns nothing: a τ of 0, and so no perfect match."""
    taus = story_taus([row["gold"] for row in rows], [row["order"] or row["gold"] for row in rows])
    return [tau if row["order"] else 0.0 for tau, row in zip(taus, rows, strict=True)]


def _unanswered(trial: Trial, question: str, rows: Sequence[Row]) -> Results:
    metric = "unanswered" if question == "order" else "recall_unanswered"
    problems = Counter(row["problem"] for row in rows if row.get("problem"))
    if problems:
        yield trial.row(WHOLE, metric, problems.total(), len(rows))
    for problem, count in sorted(problems.items()):
        yield trial.row(f"reason={problem}", metric, count, len(rows))


def _rate(trial: Trial, metric: str, flags: Sequence[bool | None]) -> Row:
    """Among the answers. Counting a prompt with no answer would flatter the model on both rates."""
    known = [flag for flag in flags if flag is not None]
    value, interval = percent(sum(known), len(known)) if known else (None, None)
    return trial.row(WHOLE, metric, value, len(known), interval)
