"""Notices a number that was changed, lost or added, or that lost its sign or its "less than"."""

from fractions import Fraction
from itertools import zip_longest

import regex

from glotforge.languages import Language
from glotforge.text.faithfulness.numerals import Number, read_numbers
from glotforge.text.faithfulness.pair import Pair, any_of, lower

_MAX_SPELT_OUT = 100
_MAX_ROUND_DIGITS = 2  # 2,500 is often spelt out too.
_MAX_PARAPHRASED = 2  # "The two men" become "they".
_BOUND_CHARACTERS = 24
_ROUNDING = Fraction(1, 10)
_UNIT = regex.compile(r"(?:\W*(?:\w{2,3} )?\d[\d.,]*)?[ -]?(\p{L}+)")
_COUNTS_NOTHING = regex.compile(r"[-,.]| \p{L}{1,2} ")  # "a three-time winner", "the back nine on Friday"
_SIGNS = {"below": regex.compile("[<≤⩽]"), "above": regex.compile("[>≥⩾]")}
_MINUS = regex.compile(r"(?<=(?:^|[\p{L}(:] |\())[-−]|−")


def changes_number(pair: Pair) -> bool:
    """Each number needs a counterpart, in digits or in words."""
    before, after = read_numbers(pair.original, pair.source), read_numbers(pair.generated, pair.target)
    if not pair.is_rewriting:
        _allow_conversions(pair.original, pair.source, before, after)
        _allow_bare_digits(pair.original, before, pair.target)
        _allow_bare_digits(pair.generated, after, pair.source)
    lost, added = _unmatched(before, after), _unmatched(after, before)
    if _are_exchanged(lost, added):
        return True
    if pair.is_rewriting:
        lost = [number for number in lost if not _went_with_aside(pair, number)]
    else:  # Idioms and the names of weekdays hold number words.
        added = [number for number in added if number.in_digits]
        # A number word that counts no noun is often paraphrased, so it takes a second sign: another number.
        known = set().union(*(one.values for one in before))
        if not any(min(one.values, default=0) > _MAX_PARAPHRASED and not one.values & known for one in after):
            lost = [one for one in lost if one.in_digits or not _COUNTS_NOTHING.match(pair.original, one.end)]
    if any(_needs_counterpart(number, pair.target) for number in lost):
        return True
    if any(_needs_counterpart(number, pair.source) for number in added if number.values != {1}):
        return True
    reverse = Pair(pair.generated, pair.original, pair.target, pair.source)
    if pair.is_rewriting and any(_changes_bound(reverse, one, before) for one in after if one.in_digits):
        return True
    return any(_changes_bound(pair, number, after) for number in before if number.in_digits)


def _allow_conversions(text: str, language: Language, numbers: list[Number], others: list[Number]) -> None:
    """A translator may turn 30 yards into 27 metres, and 80 degrees into 27."""
    words = language.faithfulness
    for number, following in zip_longest(numbers, numbers[1:]):
        unit = _UNIT.match(text, number.end)
        factors = words.units.get(unit[1].lower(), ()) if unit else ()
        converted = [value * Fraction(factor) for value in number.values for factor in factors]
        if any_of(words.fahrenheit, False).match(text[number.end :].lstrip(" -").lower()):
            converted += [(value - 32) * 5 / 9 for value in number.values]
        for value in (value for other in others for value in other.values):
            if any(abs(value - exact) <= _ROUNDING * abs(exact) for exact in converted):
                number.values.add(value)
                if unit and following and following.start == unit.end() + 1:
                    following.certain = False  # The inches of "6 foot 2".


def _allow_bare_digits(text: str, numbers: list[Number], other: Language) -> None:
    """Where the other language's word for million cannot be read, only the 25 of "25 million" shows there."""
    for number in () if other.faithfulness.numbers else numbers:
        if number.in_digits and any(map(str.isalpha, written := text[number.start : number.end])):
            number.values.update(*(bare.values for bare in read_numbers(written, other)))


def _went_with_aside(pair: Pair, number: Number) -> bool:
    """A rewriting may leave out what is in brackets, such as dates of birth, unless that sets a limit."""
    is_aside = pair.original.rfind("(", 0, number.start) > pair.original.rfind(")", 0, number.start)
    is_gone = pair.generated.count("(") < pair.original.count("(")
    return is_aside and is_gone and not _bounds(pair.original, number, pair.source, in_words=True)


def _unmatched(numbers: list[Number], others: list[Number]) -> list[Number]:
    known: set[Fraction] = set().union(
        *(values for other in others for values in (other.values, *other.parts))
    )
    return [
        number
        for number in numbers
        if number.certain
        and not number.values & known
        and not (number.parts and all(part & known for part in number.parts))
    ]


def _are_exchanged(lost: list[Number], added: list[Number]) -> bool:
    # "One" is also an article and a pronoun.
    return all(any(one.in_digits or 1 not in one.values for one in side) for side in (lost, added))


def _needs_counterpart(number: Number, other: Language) -> bool:
    least = min(number.values, default=0)
    if not other.faithfulness.numbers:  # It may be there, in a word that cannot be read.
        is_round = least % _MAX_SPELT_OUT == 0 and len(str(least).rstrip("0")) <= _MAX_ROUND_DIGITS
        return number.in_digits and least > _MAX_SPELT_OUT and not is_round
    return number.in_digits or _MAX_PARAPHRASED < least < _MAX_SPELT_OUT


def _changes_bound(pair: Pair, number: Number, after: list[Number]) -> bool:
    """Word order and idiom differ too much between languages for more than signs to be compared."""
    twins = [other for other in after if other.values & number.values]
    if not twins:
        return False
    if _is_negative(pair.original, number) and not any(_is_negative(pair.generated, one) for one in twins):
        return True
    had = _bounds(pair.original, number, pair.source, in_words=pair.is_rewriting)
    has = set().union(
        *(_bounds(pair.generated, one, pair.target, in_words=True, near=False) for one in twins)
    )
    return bool(had) and not had & has


def _is_negative(text: str, number: Number) -> bool:
    return number.start > 0 and bool(_MINUS.match(text, number.start - 1))


def _bounds(text: str, number: Number, language: Language, *, in_words: bool, near: bool = True) -> set[str]:
    """Whether the number is an upper or a lower limit: by what is just before it, or anywhere around it."""
    start = max(0, number.start - _BOUND_CHARACTERS)
    around = lower(text)[start : number.start if near else number.end + _BOUND_CHARACTERS]
    found = set()
    for side, sign in _SIGNS.items():
        words = any_of(getattr(language.faithfulness, side) if in_words else (), language.spaces)
        ends = [match.end() for pattern in (sign, words) for match in pattern.finditer(around)]
        if any(not near or not around[end:].strip(" =$€£") for end in ends):
            found.add(side)
    return found
