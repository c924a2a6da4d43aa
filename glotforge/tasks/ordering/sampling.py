"""Samples orders in proportion to their scores."""

from typing import NamedTuple

import numpy as np

CHAINS = 256
WARM_UP, SWEEPS = 4, 4


class Scores(NamedTuple):
    """An order's log-probability is, up to a constant, the sum of the entries that are true of it."""

    before: np.ndarray
    """At [i, j]: sentence i comes anywhere before sentence j."""
    adjacent: np.ndarray
    """At [i, j]: sentence j comes right after sentence i."""


def sample_orders(scores: Scores) -> np.ndarray:
    """Orders as [sample, place], by Gibbs sampling: each sentence in turn is taken out and put back.

    The same scores give the same samples.
    """
    size, generator = len(scores.before), np.random.default_rng(0)
    places, margins = np.arange(size), scores.before - scores.before.T
    adjacent = np.pad(scores.adjacent, (0, 1))  # The index `size` stands for either end of the story.
    orders, ends = generator.permuted(np.tile(places, (CHAINS, 1)), axis=1), np.full((CHAINS, 1), size)
    margins, samples = np.pad(margins, (0, 1)), []
    for sweep in range(1, WARM_UP + SWEEPS + 1):
        for sentence in range(size):
            rest = orders[orders != sentence].reshape(CHAINS, -1)
            left, right = np.hstack([ends, rest]), np.hstack([rest, ends])
            worth = margins[left, sentence].cumsum(axis=1)
            worth += adjacent[left, sentence] + adjacent[sentence, right] - adjacent[left, right]
            # Scores come in gradually, so that no chain is caught in the first runs that it forms.
            chosen = (min(1, sweep / WARM_UP) * worth + generator.gumbel(size=worth.shape)).argmax(axis=1)
            offsets = places - chosen[:, None]
            orders = np.where(offsets < 0, right, np.where(offsets > 0, left, sentence))
        samples.append(orders)
    return np.vstack(samples[WARM_UP:])
