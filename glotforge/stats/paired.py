"""A paired test of any score that is a function of sums over items, such as F1, SARI or a correlation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from glotforge.stats.bootstrap import FLIPS, SEED, Floats, Interval, percentile_interval, resampled_sums
from glotforge.stats.results import Results, Trial

FLIPS_AT_ONCE = 303  # It divides FLIPS.

Score = Callable[[Floats], Floats]
"""One score for each row of sums. It is NaN where it is undefined."""


@dataclass(frozen=True)
class Difference:
    """One system's score less another's, its 95% interval, and a two-sided p-value."""

    gain: float
    interval: Interval
    p: float

    def figures(self, metric: str) -> dict[str, float | Interval]:
        """As a scorer returns them."""
        return {f"{metric}_gain": self.gain, f"{metric}_gain_interval": self.interval, f"{metric}_p": self.p}

    def rows(self, trial: Trial, other: str, metric: str, count: int) -> Results:
        """As a `*_metrics` table holds them."""
        yield trial.row(f"against={other}", f"{metric}_gain", self.gain, count, self.interval)
        yield trial.row(f"against={other}", f"{metric}_p", self.p, count)


def paired_test(ours: Sequence[Floats], theirs: Sequence[Floats], score: Score) -> Difference:
    """Each side has an array for each of its seeds, with a row for each item, and scores their mean.

    The interval resamples items. The p-value is by approximate randomisation (Noreen 1989): how often
    swapping the two systems' results on random items gives as large a difference.
    """
    pairs = math.lcm(len(ours), len(theirs))
    left, right = (np.hstack(list(islice(cycle(side), pairs))) for side in (ours, theirs))
    generator, width = np.random.default_rng(SEED), left.shape[1]

    def gains(of_left: Floats, of_right: Floats) -> Floats:
        first, second = (score(sums.reshape(-1, width // pairs)) for sums in (of_left, of_right))
        return (first - second).reshape(-1, pairs).mean(axis=1)

    totals = left.sum(axis=0), right.sum(axis=0)
    (gain,) = gains(*totals)
    resampled = gains(*np.hsplit(resampled_sums(np.hstack([left, right]), len(left), generator), 2))
    differences = (right - left)[(right != left).any(axis=1)]
    differences = differences[np.lexsort(differences.T)]  # So that the items' order does not matter.
    as_large = 0
    for _ in range(FLIPS // FLIPS_AT_ONCE):
        moved = generator.integers(0, 2, (FLIPS_AT_ONCE, len(differences)), dtype=bool) @ differences
        as_large += np.sum(~(np.abs(gains(totals[0] + moved, totals[1] - moved)) < abs(gain) - 1e-9))
    interval = percentile_interval(resampled[~np.isnan(resampled)])
    return Difference(float(gain), interval, float((1 + as_large) / (1 + FLIPS)))
