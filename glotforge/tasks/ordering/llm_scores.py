"""Turns the rows of `llm_answers` into those of `llm_ordering_metrics`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from glotforge.lake.schema import Row
from glotforge.stats.bootstrap import percent
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.stats.systems import EXPERIMENT_PREFIX, Runs, System, on_shared_items
from glotforge.tasks.ordering.evaluation import comparison_rows, score_rows, scores_of
from glotforge.tasks.ordering.llm import MEMORY_PREFIX
from glotforge.tasks.ordering.metrics import kendall_tau
from glotforge.tasks.ordering.puzzles import control_of

ALL_MEMORY = f"{MEMORY_PREFIX}all"


def score_answers(answers: Iterable[Row], systems: Sequence[System] = ()) -> Results:
    """For each model and test set: τ, PMR, the parse-error rate, any rate of recall, and paired tests."""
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
        ours = list(map(_prediction, rows))
        yield from score_rows(trial, scores_of(ours))
        yield _rate(trial, "parse_error_rate", [row["parse_error"] for row in rows])
        if control := control_of(test_set, [name for owner, name, _ in groups if owner == model]):
            # A set and its control have the same story ids, and so the same sample.
            theirs = list(map(_prediction, groups[model, control, question]))
            if shared := on_shared_items([ours], [theirs], "story_id"):
                yield from comparison_rows(trial, control, *shared)
        for system in systems:
            if shared := on_shared_items([ours], system.on(test_set), "story_id"):
                yield from _meeting(trial, EXPERIMENT_PREFIX + system.name, *shared)


def _meeting(trial: Trial, name: str, ours: Runs, theirs: Runs) -> Results:
    """The paired test, and both sides' scores on its stories."""
    yield from comparison_rows(trial, name, ours, theirs)
    for ending, runs in (("", ours), ("_other", theirs)):
        scores = list(map(scores_of, runs))
        for metric in ("tau", "pmr"):
            value = fmean(getattr(one, metric) for one in scores)
            yield trial.row(f"against={name}", metric + ending, value, len(ours[0]))


def _prediction(answer: Row) -> Row:
    """A story with no answer earns nothing: a τ of 0, and so no perfect match."""
    gold, order = answer["gold"], answer["order"]
    return answer | {"tau": kendall_tau(gold, order) if order else 0.0, "order": order or gold}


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
