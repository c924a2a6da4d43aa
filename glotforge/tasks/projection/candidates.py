"""Decides which ranges of a template are worth scoring for a span."""

from collections.abc import Sequence

import numpy as np

from glotforge.tasks.projection.pairs import TokenRange
from glotforge.text.words import Words

# The thresholds of CODEC's authors.
STRONG_CONTRAST = 0.5
WEAK_CONTRAST = 0.1
WEAK_CONTRAST_REACH = 5
# A translator that was not tuned on markers may hardly react to them, so the largest few always count.
LARGEST_CONTRASTS = 3
SHORT_PHRASE = 12


def plausible_bounds(source: Words, span: TokenRange, template: Words) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of ranges of a plausible length. They start on a word if the span does.

    Where each character is a word, a short name takes many. So a run may also have as many characters as
    the span, or as a short phrase.
    """
    most_words = 2 * (span[1] - span[0]) + 3
    most_characters = max(len(source.phrase(*span)), SHORT_PHRASE)
    starts = np.flatnonzero([is_word(token) for token in template.tokens])
    if not len(starts) or not is_word(source.phrase(span[0], span[0] + 1)):
        starts = np.arange(len(template.bounds))
    firsts, lasts = np.array(template.bounds, dtype=int).reshape(-1, 2).T
    reach = np.maximum(starts + most_words, np.searchsorted(lasts, firsts[starts] + most_characters, "right"))
    ends = np.arange(len(template.bounds) + 1)
    rows, found = np.nonzero((starts[:, None] < ends) & (ends <= reach[:, None]))
    return starts[rows], found


def ranges_for(source: Words, span: TokenRange, template: Words) -> list[TokenRange]:
    """The same ranges, as a list."""
    starts, ends = plausible_bounds(source, span, template)
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def is_word(token: str) -> bool:
    """Whether a token is more than punctuation."""
    return any(map(str.isalnum, token))


def opening_words(contrast: np.ndarray, token_ends: Sequence[int], template: Words) -> set[int]:
    """The words before which a marker may open.

    `contrast` is how much each template token's log-probability moves when the source gains markers.
    """
    strong = {*np.flatnonzero(contrast >= STRONG_CONTRAST), *np.argsort(-contrast)[:LARGEST_CONTRASTS]}
    tokens = strong | {
        token
        for token in np.flatnonzero(contrast >= WEAK_CONTRAST)
        if any(abs(token - other) <= WEAK_CONTRAST_REACH for other in strong)
    }
    word_ends = [end for _, end in template.bounds]
    return {int(np.searchsorted(word_ends, token_ends[int(token)])) for token in tokens}
