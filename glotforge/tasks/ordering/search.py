"""Turns pairwise judgements into one order."""

import numpy as np


def best_order(precedes: np.ndarray) -> list[int]:
    """An order that agrees with as many pairs as local search can find, which maximises expected τ.

    `precedes[i, j]` is the probability that sentence i comes before sentence j.
    """
    margin = precedes - precedes.T
    order = [int(index) for index in np.argsort(-margin.sum(axis=1), kind="stable")]
    improved = True
    while improved:
        improved = False
        for sentence in list(order):
            here = order.index(sentence)
            rest = order[:here] + order[here + 1 :]
            # The worth of each place, relative to the front: every sentence passed now comes first.
            worth = np.concatenate([[0.0], np.cumsum(margin[rest, sentence], dtype=float)])
            there = int(worth.argmax())
            if worth[there] > worth[here] + 1e-6:
                order = [*rest[:there], sentence, *rest[there:]]
                improved = True
    return order
