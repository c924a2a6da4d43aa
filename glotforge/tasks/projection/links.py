"""Soft links between the words of a sentence and its translation, from their encoder vectors."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

SHARPNESS = 30.0
LINKED = 0.3
# So that a stray link far off does not swallow the words on the way.
GAP_COST = 0.2
# The mean of a few vectors is mostly those vectors, so less of it is taken away.
CENTRING_DOUBT = 2


class Encoded(NamedTuple):
    """A unit vector for each subword of a sentence, and the subword at which each word starts."""

    vectors: np.ndarray
    starts: np.ndarray


@dataclass(frozen=True)
class Links:
    """Each matrix has a row for each source word and a column for each target word.

    `sent`: how a source word shares itself among the target's; rows sum to 1. `drawn`: how a target word
    shares itself among the source's; columns sum to 1. `mutual`: the geometric mean of the two ways, for
    the words' closest subwords.
    """

    sent: np.ndarray
    drawn: np.ndarray
    mutual: np.ndarray
    source_vectors: np.ndarray
    target_vectors: np.ndarray

    @classmethod
    def between(cls, source: Encoded, target: Encoded) -> "Links":
        """Take a softmax of the subwords' similarities each way, and gather them into words."""
        first, second = _centred(source.vectors), _centred(target.vectors)
        alike = SHARPNESS * first @ second.T
        forward, backward = softmax(alike, axis=1), softmax(alike, axis=0)

        def by_words(combine: np.ufunc, matrix: np.ndarray) -> np.ndarray:
            return combine.reduceat(combine.reduceat(matrix, source.starts), target.starts, axis=1)

        return cls(
            by_words(np.add, forward) / np.diff(source.starts, append=len(first))[:, None],
            by_words(np.add, backward) / np.diff(target.starts, append=len(second)),
            by_words(np.maximum, np.sqrt(forward * backward)),
            np.add.reduceat(first, source.starts),
            np.add.reduceat(second, target.starts),
        )

    def gains(self, start: int, end: int) -> np.ndarray:
        """For each target word, the strength of its link to a source range, or a cost if it has none."""
        strength = self.mutual[start:end].max(axis=0)
        return np.where(strength > LINKED, strength, -GAP_COST)

    def cosines(self, start: int, end: int, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Between the sum of a source range's vectors and that of each target range's."""
        ranges = self._running_sums[ends] - self._running_sums[starts]
        return _unit(ranges) @ _unit(self.source_vectors[start:end].sum(axis=0))

    @cached_property
    def _running_sums(self) -> np.ndarray:
        return np.pad(self.target_vectors.cumsum(axis=0), ((1, 0), (0, 0)))


def _centred(vectors: np.ndarray) -> np.ndarray:
    """A sentence's mean says mostly which language it is in, and differs in size from encoder to encoder."""
    return _unit(vectors - vectors.sum(axis=0) / (len(vectors) + CENTRING_DOUBT))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
