"""Micro precision, recall and F1 over exact spans and labels, as in conlleval."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glotforge.spans import LabelledSentence, Span
from glotforge.stats.bootstrap import SEED, Floats, Interval, percentile_interval, resampled_sums
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.util.errors import InputError


@dataclass(frozen=True)
class LabelScores:
    """Scores from 0 to 1 for one label. `count` is the number of its gold spans."""

    precision: float
    recall: float
    f1: float
    count: int


@dataclass(frozen=True)
class EntityScores:
    """Scores from 0 to 1 over all labels. `count` is the number of sentences."""

    precision: float
    recall: float
    f1: float
    f1_interval: Interval
    count: int
    by_label: dict[str, LabelScores]


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    interval: Interval


def entity_scores(
    gold: Sequence[LabelledSentence],
    predicted: Sequence[LabelledSentence],
    labels: Collection[str] | None = None,
) -> EntityScores:
    """Score spans with these labels, or all spans. The 95% interval resamples sentences."""
    if len(gold) != len(predicted) or len(gold) == 0:
        raise InputError(
            f"There are {len(gold)} gold sentences and {len(predicted)} predicted. "
            "Give a prediction for every sentence, and at least one sentence."
        )
    wanted = [_spans(sentence, labels) for sentence in gold]
    found = [_spans(sentence, labels) for sentence in predicted]
    right = [gold_spans & spans for gold_spans, spans in zip(wanted, found, strict=True)]
    groups = (right, found, wanted)

    tallies = [Counter(span.label for spans in group for span in spans) for group in groups]
    by_label = {
        label: _scores(*(tally[label] for tally in tallies)) for label in sorted(set().union(*tallies))
    }
    overall = _scores(*(tally.total() for tally in tallies))

    interval = mean_f1([span_counts(gold, predicted, labels)]).interval
    return EntityScores(overall.precision, overall.recall, overall.f1, interval, len(gold), by_label)


def span_counts(
    gold: Sequence[LabelledSentence], predicted: Sequence[LabelledSentence], labels: Collection[str] | None
) -> Floats:
    """For each sentence: the spans that are right, those found and those wanted."""
    pairs = ((_spans(one, labels), _spans(other, labels)) for one, other in zip(gold, predicted, strict=True))
    return np.array([[len(wanted & found), len(found), len(wanted)] for wanted, found in pairs], dtype=float)


def mean_f1(test_sets: Sequence[Floats], baselines: Sequence[Floats] | None = None) -> Estimate:
    """The unweighted mean F1 over test sets, each given by its `span_counts`.

    With `baselines` on the same sentences it is the gain over them, and both share each resample.
    """
    generator = np.random.default_rng(SEED)
    values, samples = [], []
    for number, counts in enumerate(test_sets):
        both = counts if baselines is None else np.hstack([counts, baselines[number]])
        sums = np.vstack([both.sum(axis=0), resampled_sums(both, len(both), generator)])
        figures = f1_of_sums(sums[:, :3]) - (0 if baselines is None else f1_of_sums(sums[:, 3:]))
        values.append(figures[0])
        samples.append(figures[1:])
    return Estimate(float(np.mean(values)), percentile_interval(np.mean(samples, axis=0)))


def f1_of_sums(sums: Floats) -> Floats:
    """For each row of summed `span_counts`."""
    return 2 * sums[:, 0] / np.maximum(sums[:, 1] + sums[:, 2], 1)


def _spans(sentence: LabelledSentence, labels: Collection[str] | None) -> set[Span]:
    return {span for span in sentence.spans if labels is None or span.label in labels}


def _scores(right: int, found: int, wanted: int) -> LabelScores:
    return LabelScores(
        precision=right / max(found, 1),
        recall=right / max(wanted, 1),
        f1=2 * right / max(found + wanted, 1),
        count=wanted,
    )


def entity_rows(trial: Trial, scores: EntityScores) -> Results:
    """Precision, recall and F1, and F1 for each type."""
    yield trial.row(WHOLE, "f1", scores.f1, scores.count, scores.f1_interval)
    yield trial.row(WHOLE, "precision", scores.precision, scores.count)
    yield trial.row(WHOLE, "recall", scores.recall, scores.count)
    for label, of_label in scores.by_label.items():
        yield trial.row(f"label={label}", "f1", of_label.f1, of_label.count)
