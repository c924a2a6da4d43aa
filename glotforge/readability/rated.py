"""Reads sentences with ratings, in the layout of ReadMe++."""

from pathlib import Path
from typing import NamedTuple

from glotforge.errors import InputError
from glotforge.formats.rows import stream_rows


class RatedSentence(NamedTuple):
    """A sentence and its level from 1 to 6."""

    text: str
    rating: float
    language: str


def read_rated(path: Path, language: str) -> list[RatedSentence]:
    """The `Sentence` and `Rating` columns of a table."""
    sentences = []
    for row in stream_rows(path, ("Sentence", "Rating")):
        rating = row.number("Rating")
        if not 1 <= rating <= 6:
            raise InputError(f"{row.place}: Rating is {rating:g}. Write a level from 1 to 6.")
        sentences.append(RatedSentence(row.text("Sentence"), rating, language))
    return sentences
