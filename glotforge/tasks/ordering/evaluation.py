"""From the rows of `ordering_predictions` to those of `ordering_metrics`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from glotforge.config.names import CONTROL, SOURCE_LANGUAGE
from glotforge.lake.schema import Row
from glotforge.stats.results import Results, Trial
from glotforge.tasks.ordering.metrics import (
    OrderingScores,
    compare,
    comparison_rows,
    score_rows,
    scores_from_taus,
    summary_rows,
)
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
            whole = _scores(stories.values())
            yield from score_rows(trial, whole)
            for subset, flag in ((UNSEEN_WORKS, True), (UNKNOWN_WORKS, None)):
                if part := [row for row in stories.values() if row["unseen_work"] is flag]:
                    yield from summary_rows(
                        trial, whole if len(part) == len(stories) else _scores(part), subset
                    )
            if sources[experiment] and (control := control_of(name, test_sets)):
                yield from _against(trial, stories, f"test_set:{control}", test_sets[control])
            for other in predictions if experiment == default else ():
                if other != experiment:
                    yield from _against(trial, stories, other, predictions[other].get(name, {}))


def _was_trained_on(test_set: str, sources: Collection[str]) -> bool:
    return test_set in sources or (test_set == CONTROL and SOURCE_LANGUAGE in sources)


def _scores(rows: Collection[Row]) -> OrderingScores:
    return scores_from_taus([row["tau"] for row in rows], [len(row["order"]) for row in rows])


def _against(trial: Trial, ours: Predictions, name: str, theirs: Predictions) -> Iterator[Row]:
    if shared := [story_id for story_id in ours if story_id in theirs]:
        taus, other_taus = ([rows[story_id]["tau"] for story_id in shared] for rows in (ours, theirs))
        lengths = [len(ours[story_id]["order"]) for story_id in shared]
        yield from comparison_rows(trial, name, compare(taus, other_taus, lengths))
