"""Reads the numbers in a text, in digits or in words, with every value that each could have."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import pairwise

import regex

from glotforge.languages import Language
from glotforge.text.faithfulness.pair import lower

_DIGITS = r"\d{1,3}(?:[ ,.'٬،]\d{3})+(?:[.,٫]\d+)?(?!\d)|\d+(?:[.,٫٬]\d+)*"
_SEPARATOR = regex.compile(r"\D")
_ROMAN = regex.compile(r"\b(?=[IVX]{2}|[VX]\b)(X{0,3})(IX|IV|V?I{0,3})(?:e|ème)?\b")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_TIME_OF_DAY = regex.compile(r"(?:[.:]\d\d)? ?[ap]\.?m\b|:\d\d")
_SHORT_YEAR = regex.compile(r"(?<=\d{4} ?[-–/] ?|[a-z'])")
# "No.1" and "100 percent sure" are figures of speech as often as not.
_IDIOM = regex.compile(r"(?<=[a-z#]\.?)1(?![.,]?\d)|100 ?(?:%|per ?cent)")
_DECADE = regex.compile(r"\d{3}0'?s\b")
_CENTURY = regex.compile(r"\d\d?(?:st|nd|rd|th)[ -]century")
_MAX_DIGITS = 30


@dataclass
class Number:
    """ "7.30" may be its `parts` instead. What is not `certain` may be no number at all."""

    start: int
    end: int
    values: set[Fraction]
    in_digits: bool = False
    certain: bool = True
    parts: list[set[Fraction]] = field(default_factory=list)
    scale: int = 1


def read_numbers(text: str, language: Language) -> list[Number]:
    """Each of "1,5 Millionen", "150万" and "1500000" is one number, and they have a value in common."""
    words = language.faithfulness
    pattern, values, cardinals = _lexicon(words.numbers, words.implied_numbers, language.spaces)
    lowered = lower(text)
    runs: list[list[Number]] = []
    for found in pattern.finditer(lowered):
        for start, end in found.spans("item"):
            written = lowered[start:end]
            if written[0].isdecimal():
                item = _read_digits(lowered, start, end)
            else:
                is_whole = not language.spaces or not lowered[found.end() : found.end() + 1].isalpha()
                item = Number(start, end, {Fraction(values[written])})
                item.certain = is_whole and written in cardinals
                if regex.fullmatch("100+" if language.spaces else "10+", str(values[written])):
                    item.scale = values[written]
            if runs and _continues(runs[-1], item, lowered, language.spaces):
                runs[-1].append(item)
            else:
                runs.append([item])
    numbers = list(map(_combine, runs))
    for number, following in pairwise(numbers):
        if following.start - number.end <= 7 and number.scale == 1:  # "5 to 6 million"
            number.values |= {value * following.scale for value in number.values}
    for found in _ROMAN.finditer(text):
        value = 10 * len(found[1]) + _ROMAN_UNITS.index(found[2])
        numbers.append(Number(found.start(), found.end(), {Fraction(value)}, certain=False))
    return numbers


@cache
def _lexicon(
    cardinals: tuple[str, ...], implied: tuple[str, ...], spaces: bool
) -> tuple[regex.Pattern[str], dict[str, int], set[str]]:
    def read(entries: tuple[str, ...]) -> dict[str, int]:
        split = (entry.split("=") for entry in entries)
        return {word.replace("_", " "): int(value) for value, words in split for word in words.split("|")}

    values = read(implied) | read(cardinals)
    # A word may have an ending, unless it is so short that it begins many others.
    choice = "|".join(
        regex.escape(word) + (r"(?!\p{L})" if len(word) == 1 and (spaces or word.isascii()) else "")
        for word in sorted(values, key=len, reverse=True)
    )
    start = r"(?<![\p{L}\p{M}])" if spaces else ""
    pattern = rf"(?P<item>{_DIGITS})|{start}(?P<item>{choice or '(?!)'})+"
    return regex.compile(pattern), values, set(read(cardinals))


def _read_digits(text: str, start: int, end: int) -> Number:
    groups = [group[:_MAX_DIGITS] for group in _SEPARATOR.split(text[start:end])[:_MAX_DIGITS]]
    marks = _SEPARATOR.findall(text[start:end])
    whole, last = int("".join(groups)), groups[-1]
    number = Number(start, end, set(), in_digits=True, certain=not regex.fullmatch("00", last) or bool(marks))
    if not marks or (len(last) == 3 and int(groups[0])):
        number.values.add(Fraction(whole))
    if marks and marks[-1] != " " and marks.count(marks[-1]) == 1:
        number.values.add(Fraction(whole, 10 ** len(last)))
    if " " in marks or (marks and len(last) in (2, 4)) or not number.values:
        number.parts = [{Fraction(int(group))} for group in groups if int(group)] or [{Fraction(0)}]
    if _TIME_OF_DAY.match(text, end) and int(groups[0]) <= 24:
        hours = number.parts[0] if number.parts else number.values
        hours.add(Fraction((int(groups[0]) + 12) % 24))
    if not marks and 1900 <= whole < 2100 and whole % 10 == 0 and whole % 100:
        number.values.add(Fraction(whole % 100))  # "the 80s"
    if _DECADE.match(text, start):  # Chinese names its century too.
        number.values.add(Fraction(whole // 100 + 1))
    if _CENTURY.match(text, start):  # Swedish counts hundreds.
        number.values.add(Fraction(100 * (whole - 1)))
    if _IDIOM.match(text, start):
        number.certain = False
    if not marks and len(last) == 2 and _SHORT_YEAR.match(text, start):
        number.values |= {Fraction(1900 + whole), Fraction(2000 + whole)}
    return number


def _continues(run: list[Number], item: Number, text: str, spaces: bool) -> bool:
    last = run[-1]
    gap = text[last.end : item.start]
    if gap not in ("", " ", "-", "\u200c"):
        return False
    if item.in_digits:  # "1万5000"
        return not spaces and last.scale > max(item.values, default=last.scale) and last.scale > 1
    if item.scale > 1 or run[0].in_digits:
        return item.scale > 1
    # "Twenty two" and "two dozen" are one number, but "another two" and "two first" are not.
    return not gap or any(max(one.values) >= 10 for one in (*run, *([] if item.certain else [item])))


def _combine(run: list[Number]) -> Number:
    if len(run) == 1:
        return run[0]
    number = Number(run[0].start, run[-1].end, set(), run[0].in_digits, scale=run[-1].scale)
    number.certain = run[0].in_digits or all(item.certain for item in run)
    for first in run[0].values:
        terms = [first]
        for item in run[1:]:
            value = max(item.values)
            if item.scale > 1:
                smaller = []
                while terms and (terms[-1] < value or len(run) == 2):
                    smaller.append(terms.pop())
                value *= sum(smaller) or 1
            terms.append(value)
            if not item.certain or not number.in_digits:  # The words may belong to something else.
                number.values |= {first, sum(terms, Fraction())}
                if item.scale == 1:  # "Two decades" are 20.
                    number.values |= {value, first * value} if value >= 10 else {value}
        number.values.add(sum(terms, Fraction()))
    return number
