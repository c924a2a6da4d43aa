"""Krippendorff's α for ratings on an interval scale (Krippendorff 2011)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from glotforge.stats.bootstrap import SEED, Floats, Interval, percentile_interval, resampled_sums

_NO_VARIATION = 1e-9


class Agreement(NamedTuple):
    """α is None where no item has two ratings, or where all such ratings are equal."""

    alpha: float | None
    items: int
    """How many items have two ratings or more. The others play no part."""


def agreement(ratings: Iterable[Sequence[float]]) -> Agreement:
    """`ratings` has the ratings of each item, from however many raters."""
    moments = _moments(ratings)
    alpha = _alphas(moments.sum(axis=0, keepdims=True))
    return Agreement(float(alpha[0]) if len(alpha) else None, len(moments))


def alpha_interval(ratings: Iterable[Sequence[float]]) -> Interval | None:
    """The 95% interval from resampling the items."""
    moments = _moments(ratings)
    if len(moments) < 2:
        return None
    alphas = _alphas(resampled_sums(moments, len(moments), np.random.default_rng(SEED)))
    return percentile_interval(alphas) if len(alphas) else None


def _moments(ratings: Iterable[Sequence[float]]) -> Floats:
    """For each item: its count, sum, sum of squares, and half its share of the observed disagreement."""
    rows = []
    for values in ratings:
        if (count := len(values)) > 1:
            total, squares = sum(values), sum(value * value for value in values)
            rows.append([count, total, squares, (count * squares - total * total) / (count - 1)])
    return np.array(rows, dtype=float).reshape(-1, 4)


def _alphas(sums: Floats) -> Floats:
    """α for each row of summed moments in which it is defined."""
    count, total, squares, observed = sums.T
    expected = (count * squares - total * total) / np.maximum(count - 1, 1)
    defined = expected > _NO_VARIATION * count
    return 1 - observed[defined] / expected[defined]
