"""Decides which stretches of a template are worth scoring for a span."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

import numpy as np

from glotforge.words import Words

# The thresholds of CODEC's authors.
STRONG_CONTRAST = 0.5
WEAK_CONTRAST = 0.1
WEAK_CONTRAST_REACH = 5
CLOSE_SPELLING = 0.9
# A translator that was not tuned on markers may hardly react to them, so the largest few always count.
LARGEST_CONTRASTS = 3

Stretch = tuple[int, int]


def stretches_for(span_words: int, template: Words) -> list[Stretch]:
    """Runs of words of a plausible length that start on a word, those most like the span in length first."""
    tokens = template.tokens
    longest = max(2 * span_words + 3, 12 if " " not in template.text else 0)
    starts = [n for n, token in enumerate(tokens) if any(map(str.isalnum, token))] or range(len(tokens))
    found = [
        (start, end) for start in starts for end in range(start + 1, min(start + longest, len(tokens)) + 1)
    ]
    return sorted(found, key=lambda stretch: abs(stretch[1] - stretch[0] - span_words))


def spelt_like(phrases: Collection[str], template: Words, stretches: Sequence[Stretch]) -> list[Stretch]:
    """The stretches spelt most like one of `phrases`, if any is close. A repeated name gives several."""
    likeness = {
        stretch: max(_likeness(phrase.casefold(), template.phrase(*stretch).casefold()) for phrase in phrases)
        for stretch in stretches
    }
    best = max(likeness.values(), default=0.0)
    return [stretch for stretch in stretches if likeness[stretch] == best >= CLOSE_SPELLING]


def _likeness(first: str, second: str) -> float:
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    return matcher.ratio() if matcher.real_quick_ratio() >= CLOSE_SPELLING else 0.0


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
