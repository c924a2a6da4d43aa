"""Projection by word alignment: a span goes from the first to the last word that its words are linked to."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from glotforge.tasks.projection.assignment import assign
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.links import Links
from glotforge.tasks.projection.pairs import Option, Pair, Placement, TokenRange

OPTIONS_KEPT = 12


def place(pairs: Sequence[Pair], lang_pair: LanguagePair) -> list[Placement]:
    """Place every pair's spans."""
    return [
        assign(pair, [options_for(span, links) for span in pair.ranges])
        for pair, links in zip(pairs, lang_pair.aligner.links(pairs), strict=True)
    ]


def options_for(span: TokenRange, links: Links) -> list[Option]:
    """Ranges from one linked word to another. Links count for them, and the words between against."""
    gains = links.gains(*span)
    running = np.concatenate([[0.0], np.cumsum(gains)]).tolist()
    linked = np.flatnonzero(gains > 0).tolist()
    options = [
        Option((first, last + 1), running[last + 1] - running[first])
        for first, last in combinations_with_replacement(linked, 2)
    ]
    return sorted(options, key=lambda option: -option.score)[:OPTIONS_KEPT]
