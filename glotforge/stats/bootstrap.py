"""Intervals and seeded resampling, shared by the metrics."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
RESAMPLES_AT_ONCE = 50
FLIPS = 9999
SEED = 12345

Interval = tuple[float, float]
Floats = NDArray[np.float64]


def resampled_sums(items: Floats, draws: int, generator: np.random.Generator) -> Floats:
    """Column sums of `draws` rows drawn from `items` with replacement, once for each resample.

    Drawing how often each distinct row occurs is quick, and does not depend on the rows' order.
    """
    rows, counts = np.unique(items, axis=0, return_counts=True)
    shares = counts / counts.sum()
    batches = range(RESAMPLES // RESAMPLES_AT_ONCE)
    return np.concatenate([generator.multinomial(draws, shares, RESAMPLES_AT_ONCE) @ rows for _ in batches])


def percentile_interval(estimates: Floats) -> Interval:
    """The central 95% of the estimates."""
    low, high = np.percentile(estimates, [2.5, 97.5])
    return float(low), float(high)


def mean_interval(values: Sequence[float]) -> Interval:
    """The 95% interval of a plain mean."""
    sums = resampled_sums(np.array(values)[:, None], len(values), np.random.default_rng(SEED))
    return percentile_interval(sums[:, 0] / len(values))


def sign_flip_p(differences: Floats) -> float:
    """A paired randomisation test: how often swapping two systems' results at random gives as large a sum.

    `differences` has one for each item. Equal sizes are flipped together, by drawing how many stay positive.
    """
    sizes, counts = np.unique(np.abs(differences).round(14), return_counts=True)
    generator, sums = np.random.default_rng(SEED), np.zeros(FLIPS)
    for size, count in zip(sizes, counts, strict=True):
        sums += size * (2 * generator.binomial(count, 0.5, FLIPS) - count)
    return float((1 + np.sum(np.abs(sums) >= abs(differences.sum()) - 1e-9)) / (1 + FLIPS))


def percent(hits: int, count: int) -> tuple[float, Interval]:
    """The share from 0 to 100, and Wilson's 95% interval, which holds up at none and at all."""
    from scipy.stats import binomtest

    low, high = binomtest(hits, count).proportion_ci(method="wilson")
    return 100 * hits / count, (100 * float(low), 100 * float(high))
