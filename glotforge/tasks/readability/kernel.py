"""Kernel ridge regression on what sentences mean and on what can be counted in them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve

# All chosen by leave-one-out error on the training and validation sets of ReadMe++.
PENALTY = 0.35
OTHER_LANGUAGE_WEIGHT = 0.75
ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Points:
    """Sentences as the kernel sees them. In each block, a typical row has length 1."""

    vectors: np.ndarray
    lexical: np.ndarray
    languages: np.ndarray

    def __len__(self) -> int:
        return len(self.languages)

    def __getitem__(self, rows: slice) -> Self:
        return type(self)(self.vectors[rows], self.lexical[rows], self.languages[rows])

    @cached_property
    def squares(self) -> tuple[np.ndarray, np.ndarray]:
        """The squared length of each row, in each block."""
        vectors, lexical = (np.einsum("ij,ij->i", block, block) for block in (self.vectors, self.lexical))
        return vectors, lexical


def similarity(left: Points, right: Points) -> np.ndarray:
    """The kernel: alike in meaning, alike in counts, and alike in both."""
    trend = left.lexical @ right.lexical.T
    meaning = left.squares[0][:, None] + right.squares[0] - 2 * (left.vectors @ right.vectors.T)
    counts = left.squares[1][:, None] + right.squares[1] - 2 * trend
    kernel = 0.4 * np.exp(-0.2 * meaning) + 0.2 * np.exp(-0.1 * counts)
    kernel += 0.2 * np.exp(-0.5 * meaning - 0.15 * counts)
    # Without the linear term, a sentence far harder than any in training would fall back to the mean.
    kernel += 0.05 * trend
    kernel[left.languages[:, None] != right.languages] *= OTHER_LANGUAGE_WEIGHT
    return kernel


def fit_weights(points: Points, targets: np.ndarray) -> np.ndarray:
    """One weight a point, for targets whose mean is zero."""
    gram = np.zeros((len(points), len(points)), dtype=np.float32)
    for start in range(0, len(points), ROWS_AT_ONCE):
        end = start + ROWS_AT_ONCE
        gram[start:end, :end] = similarity(points[start:end], points[:end])
    gram[np.diag_indices_from(gram)] += PENALTY
    # Only one triangle is filled. The transpose is in LAPACK's order, so it is factored without a copy.
    factor = cho_factor(gram.T, lower=False, overwrite_a=True, check_finite=False)
    return cho_solve(factor, targets.astype(np.float32), check_finite=False)


def predict(points: Points, training: Points, weights: np.ndarray) -> np.ndarray:
    """The regression's value at each point."""
    starts = range(0, len(points), ROWS_AT_ONCE)
    return np.concatenate([similarity(points[n : n + ROWS_AT_ONCE], training) @ weights for n in starts])
