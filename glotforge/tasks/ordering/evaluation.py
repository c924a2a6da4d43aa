"""Scores predictions, which have a story's `tau` and `order`, as rows of a `*_metrics` table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from glotforge.config.names import CONTROL, SOURCE_LANGUAGE
from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.stats.systems import Runs, System, TestSets, meetings, on_shared_items
from glotforge.tasks.ordering.metrics import OrderingScores, compare, scores_from_taus
from glotforge.tasks.ordering.puzzles import control_of

UNSEEN_WORKS, UNKNOWN_WORKS = "unseen works", "unknown works"

Predictions = dict[str, Row]  # By story id.


def by_test_set(rows: Iterable[Row]) -> dict[str, Predictions]:
    """Rows by test set and then by story, in an order that does not depend on how they were stored."""
    grouped: dict[str, Predictions] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row["id"]):
        grouped[row["test_set"]][row["story_id"]] = row
    return dict(grouped)


def evaluate(systems: Sequence[System]) -> Results:
    """Each system's scores on each test set, and paired tests.

    The first is tested against every other, and each trained model's results on code-switched stories
    against those on their control. The predictions hold no work that a system is known to have seen.
    """
    for system in systems:
        yield from system.results(partial(_scores, system))
        for name in system.test_sets if system.sources else ():
            control = control_of(name, system.test_sets)
            if control and (shared := on_shared_items(system.on(name), system.on(control), "story_id")):
                yield from comparison_rows(_trial(system, name), f"test_set:{control}", *shared)
    for other, name, ours, theirs in meetings(systems[0], systems):
        yield from comparison_rows(_trial(systems[0], name), other, ours, theirs)


def _scores(system: System, test_sets: TestSets) -> Results:
    for name, rows in test_sets.items():
        trial, whole = _trial(system, name), scores_of(rows)
        yield from score_rows(trial, whole)
        for subset, flag in ((UNSEEN_WORKS, True), (UNKNOWN_WORKS, None)):
            if part := [row for row in rows if row["unseen_work"] is flag]:
                yield from _summary_rows(trial, whole if len(part) == len(rows) else scores_of(part), subset)


def scores_of(rows: Collection[Row]) -> OrderingScores:
    """Stratified by the length of each row's order."""
    return scores_from_taus([row["tau"] for row in rows], [len(row["order"]) for row in rows])


def score_rows(trial: Trial, scores: OrderingScores) -> Results:
    """τ and PMR: stratified, plain, and for each story length."""
    yield from _summary_rows(trial, scores, WHOLE)
    for length, stratum in scores.by_length.items():
        yield trial.row(f"length={length}", "tau", stratum.tau, stratum.count)
        yield trial.row(f"length={length}", "pmr", stratum.pmr, stratum.count)


def comparison_rows(trial: Trial, name: str, ours: Runs, theirs: Runs) -> Results:
    """How far ours are ahead in stratified τ and PMR on the same stories, and the p-values."""
    taus, other_taus = ([[row["tau"] for row in run] for run in side] for side in (ours, theirs))
    comparison = compare(taus, other_taus, [len(row["order"]) for row in ours[0]])
    yield from comparison.tau.rows(trial, name, "tau", comparison.count)
    yield from comparison.pmr.rows(trial, name, "pmr", comparison.count)


def _summary_rows(trial: Trial, scores: OrderingScores, subset: str) -> Results:
    yield trial.row(subset, "tau", scores.tau, scores.count, scores.tau_interval)
    yield trial.row(subset, "pmr", scores.pmr, scores.count, scores.pmr_interval)
    yield trial.row(subset, "tau_plain", scores.tau_plain, scores.count)
    yield trial.row(subset, "pmr_plain", scores.pmr_plain, scores.count)


def _trial(system: System, test_set: str) -> Trial:
    trained_on = test_set in system.sources or (test_set == CONTROL and SOURCE_LANGUAGE in system.sources)
    return Trial(system.name, test_set, trained_on)
