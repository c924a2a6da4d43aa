"""Seeded bootstrap resampling, shared by the metrics."""

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
RESAMPLES_AT_ONCE = 50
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
