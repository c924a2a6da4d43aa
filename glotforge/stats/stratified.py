"""The 95% interval of a mean that weighs strata alike, however few items some of them hold."""

import numpy as np
from numpy.typing import ArrayLike

from glotforge.stats.bootstrap import Floats, Interval

# Fewer items than this say too little of their own spread; a single item says nothing.
MIN_ITEMS_FOR_SPREAD = 5
Z = 1.96


def stratified_interval(
    values: Floats, strata: np.ndarray, bounds: Interval, chance_spreads: Floats
) -> Interval:
    """Student's interval, widened on each side for the results that so few items may not have shown.

    Strata are numbers, and near ones are alike. `chance_spreads` are the items' deviations under guessing.
    A bootstrap would not do: it sees no variance in one item, or in items that all came out the same.
    """
    if len(values) <= 3:
        return bounds
    distinct, counts = np.unique(strata, return_counts=True)
    means, variances, reaches = np.empty(len(counts)), np.empty(len(counts)), np.empty((2, len(counts)))
    for n, stratum in enumerate(distinct):
        distances = np.abs(strata - stratum)
        pool = values[distances <= np.sort(distances)[:MIN_ITEMS_FOR_SPREAD][-1]]
        means[n], variances[n] = values[distances == 0].mean(), pool.var(ddof=1) / counts[n]
        # How far below and above the mean an unseen result may lie. With no spread to go by, anywhere.
        farthest = 2 * chance_spreads[distances == 0][0] if np.ptp(pool) > 1e-9 else np.inf
        reaches[:, n] = np.minimum(np.abs(np.array(bounds) - means[n]), farthest)
    is_few = counts < MIN_ITEMS_FOR_SPREAD
    # A small stratum may hide results of its own. The others are taken together, at their effective count.
    of_few = reaches * _unseen_share(counts) * is_few
    squares = np.maximum(_student(variances, counts) ** 2 * variances, of_few**2).sum(axis=1)
    if len(many := counts[~is_few]):
        reach = np.average(reaches[:, ~is_few], axis=1, weights=1 / many)
        squares += (len(many) * reach * _unseen_share(len(many) ** 2 / np.sum(1 / many))) ** 2
    low, high = np.clip(means.mean() + np.sqrt(squares) / len(counts) * [-1, 1], *bounds)
    return float(low), float(high)


def _unseen_share(count: ArrayLike) -> np.ndarray:
    """How common something may be that none of so many items showed (Clopper and Pearson 1934)."""
    return 1 - 0.025 ** (1 / np.asarray(count))


def _student(variances: Floats, counts: np.ndarray) -> float:
    """The 97.5th percentile of t, with Satterthwaite's degrees of freedom, by Fisher's expansion."""
    if not variances.any():
        return Z
    degrees = variances.sum() ** 2 / np.sum(variances**2 / (np.maximum(counts, MIN_ITEMS_FOR_SPREAD) - 1))
    return float(Z + 2.37 / degrees + 2.82 / degrees**2)
