"""The ordering section's details. A trial is an entry of `trials_of`, with its model's row as `model`."""

from collections import Counter, defaultdict
from typing import Any

from glotforge.stats.results import WHOLE
from glotforge.stats.tables import Rows, Table, scores_of, table
from glotforge.tasks.corpus.leaks import SEEN_IN_TRAINING, SEEN_IN_VALIDATION, UNKNOWN
from glotforge.tasks.ordering.evaluation import UNKNOWN_WORKS, UNSEEN_WORKS
from glotforge.tasks.ordering.published import FIGURES, SYSTEMS, published_cells, published_columns

Trial = dict[str, Any]


@table("ordering-scores", "ordering_metrics")
def scores(trials: list[Trial]) -> Rows:
    """Stratified scores with 95% intervals, and plain means over stories. Where some works are unknown, a
    second row has only those that the model cannot have seen.
    """
    yield "Experiment", "Test set", "τ", "PMR", "Plain τ", "Plain PMR", "Stories", "Of unknown works"
    for trial in trials:
        name, unknown = trial["test_set"], unknown_works(trial)
        for subset in (WHOLE, UNSEEN_WORKS) if unknown else (WHOLE,):
            if found := trial["scores"].get(subset):
                figures = scores_of(found, "tau", "pmr", "tau_plain", "pmr_plain")
                label, of_unknown = (name, unknown) if subset == WHOLE else (f"{name}, {subset}", 0)
                yield trial["experiment"], label, *figures, found["tau"]["count"], of_unknown


def unknown_works(trial: Trial) -> int:
    """How many of the stories scored could not be checked against all that the model saw."""
    return trial["scores"][UNKNOWN_WORKS]["tau"]["count"] if UNKNOWN_WORKS in trial["scores"] else 0


@table("ordering-left-out")
def left_out(drops: list[dict[str, Any]]) -> Rows:
    """Test stories that are in none of that experiment's figures."""
    reasons = {
        SEEN_IN_TRAINING: "Work seen in training",
        SEEN_IN_VALIDATION: "Work seen in validation",
        UNKNOWN: "Work unknown",
        "over_cap": "Over the cap",
    }
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for drop in drops:
        counts[drop["experiment"], drop["test_set"]][drop["reason"]] = drop["count"]
    yield "Experiment", "Test set", *reasons.values()
    for names, of_set in counts.items():
        yield *names, *(of_set[reason] for reason in reasons)


@table("ordering-by-length", "ordering_metrics")
def by_length(trials: list[Trial]) -> Rows:
    """metrics.json has these for every experiment."""
    yield "Test set", "Sentences", "Stories", "τ", "PMR"
    for trial in trials:
        for length, _ in trial["tau_by_length"]:
            found = trial["scores"][f"length={length}"]
            yield trial["test_set"], length, found["tau"]["count"], *scores_of(found, "tau", "pmr")


def published() -> Table:
    """Every figure of MultiSO's Tables 3 and 4."""
    rows = [[name, *published_cells(name, SYSTEMS)] for name in FIGURES]
    caption = "Published by Salle and Malmasi (2024). None was measured here."
    return Table("ordering-published", caption, ["Test set", *published_columns(SYSTEMS)], rows)


@table("ordering-signatures")
def signatures(by_test_set: dict[str, str]) -> Rows:
    """Quote the signature with a score. Scores with the same signature can be compared. An experiment is
    named where it was tested on other stories than the default, having seen other works.
    """
    yield "Test set", "Signature"
    yield from by_test_set.items()
