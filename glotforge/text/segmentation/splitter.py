"""What every splitter offers."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Protocol


class Splitter(Protocol):
    """Splits paragraphs of one language."""

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences of each text."""


def cut_at(text: str, offsets: Iterable[int]) -> list[str]:
    """The pieces between rising offsets, trimmed. Splitters only choose offsets, so none can lose text."""
    pieces = (text[start:end].strip() for start, end in pairwise([0, *offsets, len(text)]))
    return [piece for piece in pieces if piece]
