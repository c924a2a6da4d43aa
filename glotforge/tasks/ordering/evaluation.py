"""Scores predictions, which have a story's `tau` and `order`, as rows of a `*_metrics` table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from glotforge.config.names import CONTROL, SOURCE_LANGUAGE
from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Results, Trial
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


def evaluate(
    predictions: Mapping[str, Mapping[str, Predictions]],
    sources: Mapping[str, Collection[str]],
    default: str | None,
) -> Results:
    """Each experiment's scores on each test set, and paired tests.

    The default is tested against every other experiment, and each trained model's results on
    code-switched stories against those on their control.
    `sources` is what each experiment trained on. The predictions hold no work that it is known to have seen.
    """
    for experiment, test_sets in predictions.items():
        for name, stories in test_sets.items():
            trial = Trial(experiment, name, _was_trained_on(name, sources[experiment]))
            whole = scores_of(stories.values())
            yield from score_rows(trial, whole)
            for subset, flag in ((UNSEEN_WORKS, True), (UNKNOWN_WORKS, None)):
                if part := [row for row in stories.values() if row["unseen_work"] is flag]:
                    scores = whole if len(part) == len(stories) else scores_of(part)
                    yield from _summary_rows(trial, scores, subset)
            if sources[experiment] and (control := control_of(name, test_sets)):
                yield from comparison_rows(trial, stories, f"test_set:{control}", test_sets[control])
            for other in predictions if experiment == default else ():
                if other != experiment:
                    yield from comparison_rows(trial, stories, other, predictions[other].get(name, {}))


def scores_of(rows: Collection[Row]) -> OrderingScores:
    """Stratified by the length of each row's order."""
    return scores_from_taus([row["tau"] for row in rows], [len(row["order"]) for row in rows])


def score_rows(trial: Trial, scores: OrderingScores) -> Results:
    """τ and PMR: stratified, plain, and for each story length."""
    yield from _summary_rows(trial, scores, WHOLE)
    for length, stratum in scores.by_length.items():
        yield trial.row(f"length={length}", "tau", stratum.tau, stratum.count)
        yield trial.row(f"length={length}", "pmr", stratum.pmr, stratum.count)


def comparison_rows(trial: Trial, ours: Predictions, name: str, theirs: Predictions) -> Results:
    """How far ours are ahead in stratified τ and PMR on the stories that both have, and the p-values."""
    if shared := [story_id for story_id in ours if story_id in theirs]:
        taus, other_taus = ([rows[story_id]["tau"] for story_id in shared] for rows in (ours, theirs))
        comparison = compare(taus, other_taus, [len(ours[story_id]["order"]) for story_id in shared])
        for metric, found in (("tau", comparison.tau), ("pmr", comparison.pmr)):
            yield trial.row(f"against={name}", f"{metric}_gain", found.gain, len(shared), found.interval)
            yield trial.row(f"against={name}", f"{metric}_p", found.p, len(shared))


def _summary_rows(trial: Trial, scores: OrderingScores, subset: str) -> Results:
    yield trial.row(subset, "tau", scores.tau, scores.count, scores.tau_interval)
    yield trial.row(subset, "pmr", scores.pmr, scores.count, scores.pmr_interval)
    yield trial.row(subset, "tau_plain", scores.tau_plain, scores.count)
    yield trial.row(subset, "pmr_plain", scores.pmr_plain, scores.count)


def _was_trained_on(test_set: str, sources: Collection[str]) -> bool:
    return test_set in sources or (test_set == CONTROL and SOURCE_LANGUAGE in sources)
