"""The fixed shuffle of a story, so that every system is tested on the same puzzle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from glotforge.util.hashing import digest, unit_hash


class Puzzle(NamedTuple):
    """Shuffled sentences, and the indexes into them from first to last."""

    sentences: list[str]
    order: list[int]


def puzzle_of(story_id: str, sentences: Sequence[str]) -> Puzzle:
    """Shuffle by story id alone. The true order is as likely as any other, so it gives nothing away."""
    shown = sorted(range(len(sentences)), key=lambda position: unit_hash("shuffle", story_id, position))
    return Puzzle([sentences[position] for position in shown], [shown.index(n) for n in range(len(shown))])


def order_blindly(
    order: Callable[[list[list[str]]], list[list[int]]], stories: Sequence[Sequence[str]]
) -> list[list[int]]:
    """Apply `order` to each story with its sentences arranged by a hash of their text.

    The arrangement that they came in then has no effect, so even the true order cannot settle a tie.
    `order` is given only stories of two sentences or more.
    """
    arrangements = [sorted(range(len(story)), key=_hashes(story).__getitem__) for story in stories]
    shown = [[story[n] for n in places] for story, places in zip(stories, arrangements, strict=True)]
    found = iter(order([story for story in shown if len(story) > 1]))
    return [[places[n] for n in next(found)] if len(places) > 1 else places for places in arrangements]


def _hashes(story: Sequence[str]) -> list[float]:
    # With the story in the hash, a stock sentence such as "The end." is not always put in the same place.
    whole = digest(sorted(story))
    return [unit_hash("arrangement", whole, sentence) for sentence in story]
