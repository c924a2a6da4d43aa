"""Notices a negation that was lost or added."""

from itertools import pairwise
from typing import NamedTuple

import regex

from glotforge.languages import Language
from glotforge.text.faithfulness.pair import Pair, any_of, lower

_CLAUSE_END = regex.compile(r"[,;:.!?、。،؛]")
_HYPHENATED = regex.compile(r"\w[\w-]*")
_MAX_WORDS_IN_CONCORD = 4
_MAX_COUNTED = 2  # Beyond that, a rewriting merges and repeats them freely.
_MAX_AFFIX_LETTERS = 4
_MIN_STEM_LETTERS = 4


class _Negations(NamedTuple):
    explicit: int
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
    return min(negations.explicit + len(negations.implied), _MAX_COUNTED)


def _has_more(one: _Negations, other: _Negations) -> bool:
    """Implied negations that both have, such as "without" and "ohne", stand in for nothing else."""
    return one.explicit > other.explicit + max(0, len(other.implied) - len(one.implied))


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
    words = language.faithfulness
    text = any_of(words.false_negations, language.spaces).sub(_blank, lower(text))
    implied = any_of(words.implied_negations, language.spaces)
    explicit = list(any_of(words.negations, language.spaces).finditer(implied.sub(_blank, text)))
    repeated = sum(_are_in_concord(*two) for two in pairwise(explicit)) if words.negative_concord else 0
    return _Negations(len(explicit) - repeated, [found[0] for found in implied.finditer(text)])


def _blank(found: regex.Match[str]) -> str:
    return "_" * len(found[0])


def _are_in_concord(first: regex.Match[str], second: regex.Match[str]) -> bool:
    """Different negative words close together in one clause, as in "no vio a nadie", are one negation."""
    between = first.string[first.end() : second.start()]
    is_near = not _CLAUSE_END.search(between) and len(between.split()) <= _MAX_WORDS_IN_CONCORD
    return is_near and first[0] != second[0]
