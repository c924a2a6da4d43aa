"""Notices a negation that was lost or added."""

from itertools import pairwise
from typing import NamedTuple

import regex

from glotforge.languages import Language
from glotforge.text.faithfulness.pair import Pair, any_of, lower

_CLAUSE_END = regex.compile(r"[,;:.!?、。،؛]")
_HYPHENATED = regex.compile(r"\w[\w-]*")
_MAX_WORDS_IN_CONCORD = 4
_MAX_AFFIX_LETTERS = 4
_MIN_STEM_LETTERS = 4


class _Negations(NamedTuple):
    explicit: list[regex.Match[str]]
    implied: list[str]


def changes_negation(pair: Pair) -> bool:
    """Each negation needs a counterpart, which may be implied: "not happy" can become "unhappy"."""
    if not pair.source.faithfulness.negations or not pair.target.faithfulness.negations:
        return False
    before, after = _negations(pair.original, pair.source), _negations(pair.generated, pair.target)
    if _has_more(before, after) or _has_more(after, before):
        return True
    # Within one language, an implied negation is known well enough to need a counterpart too.
    return pair.is_rewriting and (_total(before) > _total(after) or _gains_affix(pair, before, after))


def _total(negations: _Negations) -> int:
    return min(_count_clauses(negations.explicit) + len(negations.implied), 2)


def _has_more(one: _Negations, other: _Negations) -> bool:
    """Implied negations that both have, such as "without" and "ohne", stand in for nothing else."""
    spare = max(0, len(other.implied) - len(one.implied))
    return _count_clauses(one.explicit) > len(other.explicit) + spare


def _gains_affix(pair: Pair, before: _Negations, after: _Negations) -> bool:
    """Whether "safe" became "unsafe", or "with" became "without"."""
    gone = set(_HYPHENATED.findall(lower(pair.original))) - set(_HYPHENATED.findall(lower(pair.generated)))
    return _total(after) > _total(before) and any(
        len(stem) >= _MIN_STEM_LETTERS and stem in gone
        for word in after.implied
        for size in range(2, _MAX_AFFIX_LETTERS + 1)
        for stem in (word[size:], word[:-size])
    )


def _negations(text: str, language: Language) -> _Negations:
    words, text = language.faithfulness, lower(text)
    text = any_of(words.false_negations, language.spaces).sub(_blank, text)
    implied = any_of(words.implied_negations, language.spaces)
    rest = implied.sub(_blank, text)
    return _Negations(
        list(any_of(words.negations, language.spaces).finditer(rest)),
        [found[0] for found in implied.finditer(text)],
    )


def _blank(found: regex.Match[str]) -> str:
    return "_" * len(found[0])


def _count_clauses(negations: list[regex.Match[str]]) -> int:
    """Negations close together in one clause, as in "no vio nada", are one."""
    count = len(negations)
    for first, second in pairwise(negations):
        between = first.string[first.end() : second.start()]
        count -= not _CLAUSE_END.search(between) and len(between.split()) <= _MAX_WORDS_IN_CONCORD
    return min(count, 2)  # Beyond that, writers merge and repeat them freely.
