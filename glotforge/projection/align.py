"""Projection by word alignment: a span goes from the first to the last word that its words are linked to."""

from collections.abc import Sequence

import numpy as np

from glotforge.projection.assignment import assign
from glotforge.projection.pairs import Option, Pair, Placement
from glotforge.projection.route import Route


def place(pairs: Sequence[Pair], route: Route) -> list[Placement]:
    """Place every pair's spans."""
    placements = []
    for pair, (source, target) in zip(pairs, route.toolkit.aligner.encode_pairs(pairs), strict=True):
        alike = source.vectors @ target.vectors.T
        mutual = (alike == alike.max(axis=0)) & (alike == alike.max(axis=1, keepdims=True))
        links = np.maximum.reduceat(np.maximum.reduceat(mutual, source.starts), target.starts, axis=1)
        linked = [np.flatnonzero(links[start:end].any(axis=0)).tolist() for start, end in pair.stretches]
        placements.append(assign(pair, [[Option((w[0], w[-1] + 1), 0.0)] if w else [] for w in linked]))
    return placements
