"""Turns the cells of a CSV file or a worksheet into rows: finds the header and names the columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from glotforge.formats.limits import MAX_ROWS_ABOVE_HEADER
from glotforge.formats.row import MissingField, Row, field_key, find_field, list_names
from glotforge.formats.summary_rows import data_rows
from glotforge.formats.text import FENCE
from glotforge.util.errors import InputError


@dataclass(frozen=True)
class Record:
    """The cells of one row of a table. An empty cell is an empty string."""

    number: int
    place: str
    cells: Sequence[Any]

    @property
    def filled(self) -> list[str]:
        """The cells that hold something, as text."""
        return [str(cell) for cell in self.cells if cell != ""]


def top_records(records: Iterable[Record]) -> list[Record]:
    """The rows among which the header must be."""
    return list(islice((record for record in records if record.filled), MAX_ROWS_ABOVE_HEADER + 1))


def find_header(top: Iterable[Record], required: Sequence[str]) -> Record | None:
    """The first row that names every required field. Rows above it are titles."""
    wanted = set(map(field_key, required))
    return next((record for record in top if wanted <= set(map(field_key, record.filled))), None)


def missing_header(path: object, top: Sequence[Record], required: Sequence[str]) -> InputError:
    """The error for a table without the required columns, showing the row most like a header."""
    wanted = set(map(field_key, required))
    rows = [record.filled for record in top]
    names = max(rows, key=lambda row: (len(wanted & set(map(field_key, row))), len(row) > 1), default=[])
    missing = [field for field in required if field_key(field) not in map(field_key, names)]
    return MissingField(
        f"{path} has no column named {' or '.join(missing)}, only {list_names(names)}. "
        f"Give it a header row that names {' and '.join(required)}."
    )


def rows_below(
    header: Record, records: Iterable[Record], required: Sequence[str], decimal_comma: bool = False
) -> Iterator[Row]:
    """A row for each record of data under the header."""
    for field in required:
        find_field(field, header.filled, header.place)
    return data_rows(_filled_rows(header, records, decimal_comma), required)


def _filled_rows(header: Record, records: Iterable[Record], decimal_comma: bool) -> Iterator[Row]:
    """Leaves out empty rows, repeats of the header, and the end of a Markdown block that follows a title."""
    names = _column_names(header.cells)
    titles = header.filled
    for record in records:
        filled = record.filled
        if (
            record.number <= header.number
            or filled in ([], [FENCE])
            or (len(titles) > 1 and filled == titles)
        ):
            continue
        fields = {}
        for column, (name, cell) in enumerate(zip_longest(names, record.cells, fillvalue=""), 1):
            if name or cell != "":
                fields[name or f"column {column}"] = cell
        yield Row(fields, record.place, decimal_comma)


def _column_names(cells: Sequence[Any]) -> list[str]:
    names: list[str] = []
    seen = set()
    for column, name in enumerate(map(str, cells), 1):
        names.append(f"{name} (column {column})" if name and name in seen else name)
        seen.add(name)
    return names
