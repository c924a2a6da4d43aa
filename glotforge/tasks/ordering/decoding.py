"""Searches a distribution over orders, and chooses the order that should score best."""

from collections.abc import Callable

import numpy as np
import torch

from glotforge.tasks.ordering.trainable import best_order

BEAM = 16
MATCH_WORTH = 1.0  # Of a perfect match, in units of τ. Chosen on validation stories.


def beam_search(
    next_sentence: Callable[[torch.Tensor], torch.Tensor], ages: torch.Tensor, width: int = BEAM
) -> tuple[np.ndarray, np.ndarray]:
    """Likely orders as [order, place], the likeliest first, and their probabilities.

    `next_sentence` maps ages at [prefix, sentence] to log-probabilities. A sentence's age is how many places
    back it stands in the prefix, or 0 if it is still left. `ages` starts as one row of zeros.
    """
    size = ages.shape[1]
    scores = torch.zeros(1, device=ages.device)
    for left in range(size, 0, -1):
        longer = (scores[:, None] + next_sentence(ages)).masked_fill(ages > 0, -torch.inf)
        scores, chosen = longer.flatten().topk(min(width, len(ages) * left))
        ages = (ages + (ages > 0))[chosen // size].scatter(1, chosen[:, None] % size, 1)
    return ages.argsort(dim=1, descending=True).cpu().numpy(), scores.exp().cpu().numpy()


def least_risk(orders: np.ndarray, chances: np.ndarray, precedes: np.ndarray) -> list[int]:
    """The order with the highest expected τ + `MATCH_WORTH` × its chance of being a perfect match.

    The pair probabilities `precedes` stand for all the orders that are not listed. So a short story gets
    about its likeliest order, and a long one, which no order is likely to match, the best for τ.
    """
    size = len(precedes)
    expected = np.tensordot(chances, _comes_first(orders), 1) + (1 - chances.sum()) * precedes
    candidates = np.vstack([orders, best_order(expected)])
    agreement = (_comes_first(candidates) * expected).sum(axis=(1, 2)) / max(size * (size - 1) / 2, 1)
    return candidates[(2 * agreement + MATCH_WORTH * np.append(chances, 0)).argmax()].tolist()


def _comes_first(orders: np.ndarray) -> np.ndarray:
    places = orders.argsort(axis=1)
    return places[:, :, None] < places[:, None, :]
