"""Chooses one option for each span of a sentence, so that together they score best and keep their shape.

Spans that are apart in the source stay apart, and a span that holds another still holds it.
"""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence

from glotforge.tasks.projection.pairs import Option, Pair, Placement, TokenRange, contains, overlap

BEAM = 24
WIDENING_COST = 2.0
NEVER = -1e6

Chosen = Mapping[int, TokenRange]


def assign(pair: Pair, options: Sequence[Sequence[Option]], nowhere: float = NEVER) -> Placement:
    """The best placement that a beam search finds. `nowhere` is the score of leaving a span out."""
    sources = pair.ranges
    beam: list[tuple[float, Chosen]] = [(0.0, {})]
    # Shortest first, so that a span is placed after those that it holds.
    for index in sorted(range(len(sources)), key=lambda index: sources[index][1] - sources[index][0]):
        grown: list[tuple[float, Chosen]] = [
            (score + option.score, {**chosen, index: option.range})
            for score, chosen in beam
            for option in _fitting(index, options[index], sources, chosen)
        ]
        grown += [(score + nowhere, chosen) for score, chosen in beam]
        beam = heapq.nlargest(BEAM, grown, key=lambda state: state[0])
    chosen = beam[0][1]
    lost = [options[index] for index in range(len(sources)) if index not in chosen]
    is_crowded_out = all(any(option.score > nowhere for option in of_span) for of_span in lost)
    problem = None if not lost else "spans_overlap" if is_crowded_out else "span_not_found"
    return Placement(pair.target, tuple(map(chosen.get, range(len(sources)))), problem)


def probabilities(
    pair: Pair, options: Sequence[Sequence[Option]], placement: Placement, nowhere: float
) -> tuple[float, ...]:
    """The probability of each span's place among those that the other spans leave it."""
    chosen = {index: token_range for index, token_range in enumerate(placement.ranges) if token_range}
    found = []
    for index, token_range in enumerate(placement.ranges):
        others = {other: place for other, place in chosen.items() if other != index}
        free = list(_fitting(index, options[index], pair.ranges, others))
        top = max([nowhere, *(option.score for option in free)])
        total = math.exp(nowhere - top) + sum(math.exp(option.score - top) for option in free)
        found.append(sum(math.exp(score - top) for place, score in free if place == token_range) / total)
    return tuple(found)


def _fitting(
    index: int, options: Sequence[Option], sources: Sequence[TokenRange], chosen: Chosen
) -> Iterator[Option]:
    """The options, widened over the spans that this one holds, that touch no span which is apart from it."""
    held = [place for other, place in chosen.items() if contains(sources[index], sources[other])]
    apart = [place for other, place in chosen.items() if not overlap(sources[index], sources[other])]
    for token_range, score in options:
        starts, ends = zip(token_range, *held, strict=True)
        widened = (min(starts), max(ends))
        if not any(overlap(widened, place) for place in apart):
            yield Option(widened, score - WIDENING_COST * (widened != token_range))
