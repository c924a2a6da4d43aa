"""Aligns the sentences of a paragraph and its translation, by their lengths and the words that they share.

The lengths follow Gale and Church (1993). All alignments are summed, so that doubtful links can be left out.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from glotforge.tasks.corpus.books.lexicon import learn_lexicon, stems

# The chance of each link of so many English sentences to so many translated ones.
_PRIORS = {(1, 1): 0.76, (2, 2): 0.02} | {
    shape: prior
    for n, prior in {0: 0.002, 2: 0.08, 3: 0.02, 4: 0.005, 5: 0.002}.items()
    for shape in ((1, n), (n, 1))
}
_VARIANCE_A_CHARACTER = 6.8
_WORD_WEIGHT = 2.0
_MIN_CONFIDENCE = 0.8


class SentenceAligner:
    """For one text and one language. `pairs` are its English paragraphs, each with its translation."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self._lexicon = learn_lexicon(pairs)

    def align(self, english: Sequence[str], translated: Sequence[str]) -> list[list[str] | None]:
        """For each English sentence, the sentences that translate it and nothing else; None if in doubt."""
        result: list[list[str] | None] = [None] * len(english)
        if not english or not translated:
            return result
        links = list(self._links(english, translated))
        forward, backward = (np.full((len(english) + 1, len(translated) + 1), -np.inf) for _ in range(2))
        forward[0, 0] = backward[-1, -1] = 0
        for start, end, score in links:
            forward[end] = np.logaddexp(forward[end], forward[start] + score)
        for start, end, score in reversed(links):
            backward[start] = np.logaddexp(backward[start], backward[end] + score)
        for start, end, score in links:
            confidence = math.exp(forward[start] + score + backward[end] - forward[-1, -1])
            if end[0] - start[0] == 1 and end[1] > start[1] and confidence >= _MIN_CONFIDENCE:
                result[start[0]] = list(translated[start[1] : end[1]])
        return result

    def _links(
        self, english: Sequence[str], translated: Sequence[str]
    ) -> Iterator[tuple[tuple[int, int], tuple[int, int], float]]:
        """Every possible link and its log score, in the order of their starts."""
        ours, theirs = (np.cumsum([0, *map(len, side)]).tolist() for side in (english, translated))
        scale = ours[-1] / theirs[-1]
        evidence = self._shared_words(english, translated)
        for i in range(len(english) + 1):
            for j in range(len(translated) + 1):
                for (n, m), prior in _PRIORS.items():
                    if i + n <= len(english) and j + m <= len(translated):
                        fit = _length_fit(ours[i + n] - ours[i], scale * (theirs[j + m] - theirs[j]))
                        # A larger link holds more shared words by chance, so each says less.
                        weight = _WORD_WEIGHT - math.log(max(n * m, 1)) / 2
                        words = weight * evidence[i : i + n, j : j + m].sum()
                        yield (i, j), (i + n, j + m), math.log(prior) + fit + words

    def _shared_words(self, english: Sequence[str], translated: Sequence[str]) -> np.ndarray:
        """The words that each two sentences share. One that is all over the paragraph counts little."""
        ours, theirs = ([stems(text) for text in side] for side in (english, translated))
        evidence = np.zeros((len(ours), len(theirs)))
        for stem in sorted(set().union(*ours)):
            # Short words that are spelt alike in two languages seldom mean the same.
            partner = self._lexicon.get(stem, stem if len(stem) > 3 or not stem.isalpha() else None)
            rows = [i for i, found in enumerate(ours) if stem in found]
            if columns := [j for j, found in enumerate(theirs) if partner in found]:
                evidence[np.ix_(rows, columns)] += 1 / (len(rows) * len(columns))
        return evidence


def _length_fit(ours: float, theirs: float) -> float:
    """A log score with the long tails of Student's t, since literary translators add and leave out."""
    squared_deviation = (ours - theirs) ** 2 / (_VARIANCE_A_CHARACTER * (ours + theirs) / 2)
    return -4 * math.log1p(squared_deviation / 4)
