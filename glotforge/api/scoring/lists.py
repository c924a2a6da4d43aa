"""Reads labelled texts from a file, or from a list of tag lists, rows or results."""

from pathlib import Path
from typing import Any

from glotforge.api.scoring.common import Items, listed
from glotforge.formats.row import Row
from glotforge.spans import LabelledSentence, Projection
from glotforge.spans.entities import Tagged
from glotforge.spans.files import LabelledFile, labelled_rows, read_labelled
from glotforge.spans.json_output import row_of
from glotforge.spans.layouts import item_of
from glotforge.spans.passages import Passage
from glotforge.spans.reading import Reading
from glotforge.util.errors import InputError


def read_both(gold: Items, predicted: Items) -> tuple[LabelledFile, LabelledFile]:
    """A side that has only tags takes the other's tokens."""
    first, second = _read(gold, "gold"), _read(predicted, "predicted")
    first = _with_tokens(first, second, "gold")
    return first, _with_tokens(second, first, "predicted")


def _read(given: Items, name: str) -> LabelledFile | list[Row]:
    """Rows are tags that still need their tokens."""
    if isinstance(given, str | Path):
        return read_labelled(given)
    rows = [_row(item, place) for place, item in listed(given, name)]
    if not rows:
        raise InputError(f"{name} is empty. Give at least one sentence.")
    if all(row.keys() == {"tags"} for row in rows):
        return rows
    return labelled_rows(Path(name), rows, True, Reading())


def _row(item: Any, place: str) -> Row:
    if isinstance(item, Tagged | Projection):
        item = item.sentence
    if isinstance(item, LabelledSentence):
        return Row(row_of(Passage.of_sentence(item)), place)
    if isinstance(item, list) and not any(isinstance(tag, dict) for tag in item):
        if not all(isinstance(tag, str) for tag in item):
            raise InputError(f"{place}: the tags are not all texts. Give names such as B-PER, not numbers.")
        return Row({"tags": item}, place)
    if isinstance(item, str):
        raise InputError(f"{place} is one string. Give a list of tags for each sentence.")
    return item_of(item, place)


def _with_tokens(side: LabelledFile | list[Row], other: LabelledFile | list[Row], name: str) -> LabelledFile:
    if isinstance(side, LabelledFile):
        return side
    known = other.passages if isinstance(other, LabelledFile) else []
    if known and len(known) != len(side):
        raise InputError(f"{name} has {len(side):,} sentences, not {len(known):,}. Give one for each.")
    rows = []
    for number, row in enumerate(side):
        tokens = ["_"] * len(row["tags"])
        if known:
            tokens = [known[number].text[start:end] for start, end in known[number].bounds or ()]
        if len(tokens) != len(row["tags"]):
            raise InputError(f"{row.place} has {len(row['tags'])} tags for {len(tokens)} tokens.")
        rows.append(Row({**row, "tokens": tokens} if tokens else {"text": "", "spans": []}, row.place))
    return labelled_rows(Path(name), rows, True, Reading())
