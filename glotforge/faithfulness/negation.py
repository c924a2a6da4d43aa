"""Notices a negation that was lost or added."""

from itertools import pairwise
from typing import NamedTuple

import regex

from glotforge.faithfulness.pair import Pair, any_of, lower
from glotforge.languages import Language

_CLAUSE_END = regex.compile(r"[,;:.!?、。،؛]")
_MAX_WORDS_IN_CONCORD = 4
_SCOPE_WORDS = 3


class _Negations(NamedTuple):
    explicit: list[regex.Match[str]]
    implied: list[str]


def changes_negation(pair: Pair) -> bool:
    """Each negation needs a counterpart, which may be implied: "not happy" can become "unhappy"."""
    if not pair.source.faithfulness.negations or not pair.target.faithfulness.negations:
        return False
    before, after = _negations(pair.original, pair.source), _negations(pair.generated, pair.target)
    if pair.is_rewriting:
        # A word that both have stands in for nothing, and a negation may go with all that it negates.
        shared = set(before.implied) & set(after.implied)
        before, after = (
            side._replace(implied=[word for word in side.implied if word not in shared])
            for side in (before, after)
        )
    return _has_more(before, after, pair.source) or _has_more(after, before, pair.target)


def _has_more(one: _Negations, other: _Negations, language: Language) -> bool:
    return _count_clauses(one.explicit) > len(other.explicit) + len(other.implied)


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
    return min(count, 2)
