"""Chooses which of a sentence's references to learn from."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from glotforge.tasks.simplification.metrics import scored_tokens


def most_typical(source: str, references: Sequence[str], count: int | None) -> list[str]:
    """The `count` references whose additions, keepings and deletions the others share most."""
    if count is None or len(references) <= count:
        return list(references)
    before = _pieces(source)
    edits = [(after - before, after & before, before - after) for after in map(_pieces, references)]
    pools = [Counter(piece for edit in edits for piece in edit[kind]) for kind in range(3)]
    others = len(references) - 1

    def agreement(index: int) -> float:
        return sum(
            sum(pool[piece] - 1 for piece in own) / max(len(own) * (others - 1) + pool.total(), 1)
            for own, pool in zip(edits[index], pools, strict=True)
        )

    return [
        references[index] for index in sorted(range(len(references)), key=agreement, reverse=True)[:count]
    ]


def _pieces(text: str) -> set[object]:
    tokens = scored_tokens(text)
    return {*tokens, *pairwise(tokens)}
