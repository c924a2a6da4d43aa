"""Finds the stretches of a file where the translations have slid against their sources."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

OFFSETS = (0, 1, -1, 2, -2, 3, -3)
# Costs are roughly negative log-odds. One loose translation costs less than a slip and its return.
SLIP_COST = 7.0
SHIFTED_COST = 0.3
MAX_LENGTH_COST = 4.0
NO_TEXT_COST = 2.0
NUMBERS_COST = 2.0
NAME_GAIN = 1.0
LENGTH_SPREAD = 0.2
LENGTH_SLACK = 15
MAX_NAMES = 3


class _Traits(NamedTuple):
    length: float
    numbers: set[str]
    names: list[str]
    folded: str


def find_shifted(sources: Mapping[int, str], translations: Sequence[str]) -> list[int]:
    """Of the positions whose source is known, those that a neighbour's translation fits better.

    The evidence is length, numbers and names, and Viterbi's algorithm picks each position's offset.
    """
    positions = sorted(sources)
    paired = [n for n in positions if n < len(translations) and translations[n]]
    if not (written := sum(len(translations[n]) for n in paired)):
        return []
    scale = sum(len(sources[n]) for n in paired) / written
    near = {n + offset for n in positions for offset in OFFSETS}
    theirs = {n: _traits(text, scale) for n, text in enumerate(translations) if text and n in near}
    totals = {offset: SLIP_COST * bool(offset) for offset in OFFSETS}
    steps = []
    for n in positions:
        ours, best = _traits(sources[n], 1), min(totals, key=totals.__getitem__)
        step = {k: k if totals[k] <= totals[best] + SLIP_COST else best for k in OFFSETS}
        totals = {
            k: totals[before]
            + SLIP_COST * (k != before)
            + SHIFTED_COST * bool(k)
            + _cost(ours, theirs.get(n + k))
            for k, before in step.items()
        }
        steps.append(step)
    offset, shifted = min(totals, key=totals.__getitem__), set()
    for n, step in zip(reversed(positions), reversed(steps), strict=True):
        if offset:
            shifted |= {n, n + offset}  # The one lacks its translation, and the other holds it.
        offset = step[offset]
    return sorted(shifted & sources.keys())


def _traits(text: str, scale: float) -> _Traits:
    numbers = {"".join(str(unicodedata.digit(d, 0)) for d in run) for run in regex.findall(r"\d+", text)}
    names = [name.casefold()[:5] for name in regex.findall(r"\p{Lu}\p{L}{3,}", text)]
    return _Traits(math.log(scale * len(text) + LENGTH_SLACK), numbers, names, text.casefold())


def _cost(source: _Traits, translation: _Traits | None) -> float:
    if translation is None:
        return NO_TEXT_COST
    length = min(((source.length - translation.length) / LENGTH_SPREAD) ** 2 / 2, MAX_LENGTH_COST)
    either, both = source.numbers | translation.numbers, source.numbers & translation.numbers
    numbers = NUMBERS_COST * (0.5 - len(both) / len(either)) * 2 if either else 0
    return length + numbers - NAME_GAIN * min(sum(n in translation.folded for n in source.names), MAX_NAMES)
