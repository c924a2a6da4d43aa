"""Puts scores on the scale from 1 to 6."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

LOWEST, HIGHEST = 1, 6
CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")


def cefr_of(score: float) -> str:
    """The level nearest to a score from 1 to 6. A half rounds up."""
    return CEFR_LEVELS[min(max(int(score + 0.5), LOWEST), HIGHEST) - 1]


def on_scale(scores: ArrayLike) -> list[float]:
    """The scores, cut off at the scale's ends and rounded to three places."""
    return np.asarray(scores, dtype=float).clip(LOWEST, HIGHEST).round(3).tolist()


class Anchors(NamedTuple):
    """The values of an unsupervised index that stand for A1 and for C2."""

    a1: float
    c2: float

    @classmethod
    def fit(cls, indices: ArrayLike, ratings: ArrayLike) -> Self | None:
        """Give a rising index the ratings' mean and spread. None if either never varies.

        Least squares would pull a weak index towards the middle, and it would never say A1 or C2.
        """
        x, y = np.asarray(indices, dtype=float), np.asarray(ratings, dtype=float)
        if not len(x) or not np.ptp(x) or not np.ptp(y):
            return None
        a1, c2 = (float(x.mean() + (end - y.mean()) * x.std() / y.std()) for end in (LOWEST, HIGHEST))
        return cls(a1, c2)

    def scores(self, indices: ArrayLike) -> list[float]:
        """The index as scores."""
        return on_scale(LOWEST + (HIGHEST - LOWEST) * (np.asarray(indices) - self.a1) / (self.c2 - self.a1))
