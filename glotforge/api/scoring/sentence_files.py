"""Reads the sources, predictions or references of simplification, from plain lines or from rows."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from glotforge.api.scoring.common import Items, listed
from glotforge.formats.compression import content_suffix, first_bytes, open_bytes
from glotforge.formats.delimited import delimited_rows, find_layout, has_header
from glotforge.formats.jsonlines import json_rows, starts_as_json
from glotforge.formats.row import Row, field_key, find_field, list_names
from glotforge.formats.rows import JSON_SUFFIXES, TABLE_SUFFIXES
from glotforge.formats.text import ZIP_SIGNATURE, TextFile
from glotforge.formats.workbook import workbook_rows
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

SOURCES, PREDICTIONS, REFERENCES = "sources", "predictions", "references"
FIELDS = {
    SOURCES: ("text", "complex", "source", "original"),
    PREDICTIONS: ("simplified", "prediction", "predicted", "output", "hypothesis"),
    REFERENCES: ("simple", "references", "reference", "target"),
}


class Entry(NamedTuple):
    """A line or a row. `texts` is empty where it is blank or null. Only a row names its source, or an id."""

    place: str
    texts: Sequence[str] = ()
    is_row: bool = False
    source: str = ""
    id: str = ""


def read_entries(given: Items, role: str) -> list[Entry]:
    """Every line, blank ones too, or every row, or every item of a list."""
    if not isinstance(given, str | Path):
        rows = (Row(v if isinstance(v, dict) else {FIELDS[role][0]: v}, at) for at, v in listed(given, role))
        return _of_rows(rows, Path(role), role)
    path = Path(given)
    names = (*FIELDS[role], *(name for other in FIELDS.values() for name in other))
    with open_bytes(path) as stream:  # Once only, since it may be a pipe.
        if first_bytes(stream).startswith(ZIP_SIGNATURE):
            return _of_rows(_sheet_rows(stream, path, names), path, role)
        file, suffix = TextFile(stream, path), content_suffix(path)
        if suffix in JSON_SUFFIXES or starts_as_json(file):
            return _of_rows(json_rows(file), path, role)
        is_table = suffix in TABLE_SUFFIXES or all("\t" in line for _, line in file.filled_lines())
        for name in dict.fromkeys(names):
            is_heading = field_key(file.first_line.strip('",;')) == name
            if has_header(file, name) or ((is_table or is_heading) and find_layout(file, [name])):
                return _of_rows(delimited_rows(file, [name]), path, role)
        if is_table:
            raise InputError(
                f"{path} is a table with no column named {FIELDS[role][0]}. "
                "Give it a header row, or write one sentence on each line of a .txt file."
            )
        lines = ((number, line.strip()) for number, line in file.aligned_lines())
        return [Entry(file.place(number), [line] if line else []) for number, line in lines]


def _sheet_rows(stream: IO[bytes], path: Path, names: Sequence[str]) -> list[Row]:
    errors = []
    for name in dict.fromkeys(names):
        try:
            return list(workbook_rows(stream, path, [name]))
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _of_rows(found: Iterable[Row], path: Path, role: str) -> list[Entry]:
    rows = list(found)
    if not rows:
        raise InputError(f"{path} has no rows of data. Check that it is the file you meant.")
    field = _field_of(rows[0], role)
    sources = [name for name in _present(rows[0], SOURCES) if name != field][: role != SOURCES]
    return [
        Entry(
            row.place,
            _texts(row, field, role),
            True,
            " ".join(text for name in sources for text in _texts(row, name, SOURCES)),
            row.text("id").strip() if row.get("id") is not None else "",
        )
        for row in rows
    ]


def _field_of(row: Row, role: str) -> str:
    names = _present(row, role)
    if len(names) > 1:
        notice(f"{row.place}: the {role} were read from {names[0]!r}, not from {list_names(names[1:])}.")
    if not names and [key for key in map(field_key, row) if key != "id"] == ["text"]:
        return "text"
    if not names:
        raise InputError(
            f"{row.place}: there is no {FIELDS[role][0]} field, only {list_names(row)}. Rename one."
        )
    return names[0]


def _present(row: Row, role: str) -> list[str]:
    return [found for name in FIELDS[role] if (found := find_field(name, row, row.place))]


def _texts(row: Row, field: str, role: str) -> list[str]:
    if field in row and row[field] is None:
        return []
    value = row.get(field)
    is_list = role == REFERENCES and (isinstance(value, list) or str(value).startswith(('["', "['")))
    return [text.strip() for text in (row.texts(field) if is_list else [row.text(field)]) if text.strip()]
