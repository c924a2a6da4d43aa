"""The fixed shuffle of a story, so that every system is tested on the same puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from glotforge.hashing import unit_hash


class Puzzle(NamedTuple):
    """Shuffled sentences, and the indexes into them from first to last."""

    sentences: list[str]
    order: list[int]


def puzzle_of(story_id: str, sentences: Sequence[str]) -> Puzzle:
    """Shuffle by story id alone. The true order is as likely as any other, so it gives nothing away."""
    shown = sorted(range(len(sentences)), key=lambda position: unit_hash("shuffle", story_id, position))
    return Puzzle([sentences[position] for position in shown], [shown.index(n) for n in range(len(shown))])
