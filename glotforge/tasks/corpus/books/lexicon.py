"""Learns from aligned paragraphs which words translate each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex

_STEM_LETTERS = 5
_MIN_PARAGRAPHS = 3
_MIN_DICE = 0.5
_TOKENS = regex.compile(r"[\p{Han}\p{Katakana}]|[\p{L}\p{M}--\p{Han}--\p{Katakana}]+|\d+|[?!]", regex.V1)
_MARKS = str.maketrans("？؟！", "??!")


def stems(text: str) -> set[str]:
    """The first letters of each word; also numbers, Chinese characters, and marks that tend to survive."""
    return {token[:_STEM_LETTERS] for token in _TOKENS.findall(text.translate(_MARKS).casefold())}


def learn_lexicon(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    """For an English stem, the one that shares the most paragraphs with it, where that is mutual."""
    if not pairs:
        return {}
    (ours, our_rows), (theirs, their_rows) = (_occurrences(side) for side in zip(*pairs, strict=True))
    if not ours or not theirs:
        return {}
    dice = (our_rows.T @ their_rows).tocoo()
    shared = dice.data
    dice.data = 2 * shared / (our_rows.sum(0)[dice.row] + their_rows.sum(0)[dice.col])
    likely = np.flatnonzero((shared >= _MIN_PARAGRAPHS) & (dice.data >= _MIN_DICE))
    lexicon, taken = {}, set()
    ranked = sorted((-dice.data[n], ours[dice.row[n]], theirs[dice.col[n]]) for n in likely)
    for _, stem, partner in ranked:
        if stem not in lexicon and partner not in taken:
            lexicon[stem] = partner
            taken.add(partner)
    return lexicon


def _occurrences(texts: Sequence[str]) -> tuple[list[str], Any]:
    from scipy import sparse  # Slow to import, and `status` does not need it.

    columns: dict[str, int] = {}
    cells = [
        (n, columns.setdefault(stem, len(columns))) for n, text in enumerate(texts) for stem in stems(text)
    ]
    places = np.array(cells, dtype=int).reshape(-1, 2).T
    return list(columns), sparse.csr_array((np.ones(len(cells)), tuple(places)), (len(texts), len(columns)))
