"""Reads jargon.json, in which MedReadMe's annotators marked spans of seven categories."""

import reprlib
from pathlib import Path
from typing import Any, NamedTuple

from glotforge.formats.row import Row
from glotforge.formats.rows import stream_rows
from glotforge.spans import LabelledSentence, Span
from glotforge.tasks.readability.rated import split_of
from glotforge.text.normalising import visible
from glotforge.util.errors import InputError

CATEGORIES = (
    "medical-jargon-google-easy",
    "medical-jargon-google-hard",
    "medical-name-entity",
    "general-complex",
    "general-medical-multisense",
    "abbr-medical",
    "abbr-general",
)


class JargonSentence(NamedTuple):
    """`overlaps` counts the spans that were left out, since a token can carry only one tag."""

    sentence: LabelledSentence
    split: str
    overlaps: int


def read_jargon(path: Path) -> list[JargonSentence]:
    """Records with `tokens`, `split`, and `entities` as [start, end, label, tokens]."""
    return [_sentence(row) for row in stream_rows(path, ("tokens", "entities", "split"))]


def _sentence(row: Row) -> JargonSentence:
    tokens = row.texts("tokens")
    if not isinstance(row["entities"], list):
        raise InputError(f"{row.place}: entities is not a list. Write [] where there are none.")
    spans = [_span(entity, tokens, row.place) for entity in row["entities"]]
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    seen = tuple(visible(token) or token for token in tokens)
    return JargonSentence(LabelledSentence(seen, tuple(kept)), split_of(row), len(spans) - len(kept))


def _span(entity: Any, tokens: list[str], place: str) -> Span:
    match entity:
        case [int(start), int(end), str(label), *words] if 0 <= start < end <= len(tokens):
            if label not in CATEGORIES:
                raise InputError(
                    f"{place}: {reprlib.repr(label)} is no category. Use {', '.join(CATEGORIES)}."
                )
            if words in ([], [tokens[start:end]]):
                return Span(start, end, label)
    raise InputError(
        f"{place}: {reprlib.repr(entity)} is not a span of these tokens. "
        "Write [start, end, label, tokens], counting from 0, with the end after the last token."
    )
