"""Exact match and F1 of answers, as SQuAD defines them (Rajpurkar et al. 2016, 2018)."""

import re
import string
from collections import Counter
from collections.abc import Sequence

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


def answer_scores(answers: Sequence[str], predicted: str, unanswerable: bool) -> tuple[float, float]:
    """Exact match and F1, from 0 to 1, each against the answer that suits it best.

    With `unanswerable`, as in SQuAD 2.0, answers without words are dropped, and saying nothing can be right.
    """
    found, choices = _words(predicted), list(map(_words, answers))
    if unanswerable:
        choices = [words for words in choices if words]
        if not choices:
            return float(not found), float(not found)
    shared = ((Counter(words) & Counter(found)).total() for words in choices)
    f1 = max(
        2 * n / (len(words) + len(found)) if n else 0.0 for n, words in zip(shared, choices, strict=True)
    )
    return float(found in choices), f1


def _words(answer: str) -> list[str]:
    return _ARTICLE.sub(" ", answer.lower().translate(_NO_PUNCTUATION)).split()
