"""Micro precision, recall and F1 over exact spans and labels, as in conlleval."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from glotforge.errors import InputError
from glotforge.metrics.bootstrap import SEED, Interval, percentile_interval, resampled_sums
from glotforge.spans import LabelledSentence, Span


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

    counts = np.array([[len(spans) for spans in group] for group in groups], dtype=float).T
    sums = resampled_sums(counts, len(gold), np.random.default_rng(SEED))
    interval = percentile_interval(2 * sums[:, 0] / np.maximum(sums[:, 1] + sums[:, 2], 1))
    return EntityScores(overall.precision, overall.recall, overall.f1, interval, len(gold), by_label)


def _spans(sentence: LabelledSentence, labels: Collection[str] | None) -> set[Span]:
    return {span for span in sentence.spans if labels is None or span.label in labels}


def _scores(right: int, found: int, wanted: int) -> LabelScores:
    return LabelScores(
        precision=right / max(found, 1),
        recall=right / max(wanted, 1),
        f1=2 * right / max(found + wanted, 1),
        count=wanted,
    )
