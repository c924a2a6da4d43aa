"""Reads CSV and TSV. The delimiter is the one that makes a header of the required fields."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from glotforge.formats.header import Record, find_header, missing_header, rows_below, top_records
from glotforge.formats.limits import MAX_LINE_CHARACTERS
from glotforge.formats.row import Row
from glotforge.formats.text import TextFile
from glotforge.util.errors import InputError

DELIMITERS = ",;\t|"
# A table of one column has no delimiter, so commas in it are text.
NO_DELIMITER = "\x1f"
LINES_SEARCHED = 200


@dataclass(frozen=True)
class Layout:
    """Where a table starts and what separates its cells."""

    delimiter: str
    header: Record


def find_layout(file: TextFile, required: Sequence[str]) -> Layout | None:
    """The layout whose header comes first and has the most columns, if there is any."""
    layouts = [
        Layout(delimiter, header)
        for delimiter in NO_DELIMITER + DELIMITERS
        if (header := find_header(_top(file, delimiter), required))
    ]
    return min(layouts, key=lambda layout: (layout.header.number, -len(layout.header.cells)), default=None)


def has_header(file: TextFile, field: str) -> bool:
    """Whether a file that is not named as a table is one with this column, as Excel's "Unicode Text" is."""
    layout = find_layout(file, [field])
    if layout is None or len(layout.header.filled) < 2:
        return False
    # Prose can list "pictures, text, sound" too, but with a space after each comma.
    header_line = next(islice(file.lines(), layout.header.number - 1, None))
    return layout.delimiter == "\t" or layout.delimiter + " " not in header_line


def delimited_rows(file: TextFile, required: Sequence[str]) -> Iterator[Row]:
    """The rows of a table, as strings."""
    layout = find_layout(file, required)
    if layout is None:
        top = [record for delimiter in DELIMITERS for record in _top(file, delimiter)]
        raise missing_header(file.path, top, required)
    # Scripts write tab-separated files with no quoting, so a cell may simply begin with a quotation.
    quoted = layout.delimiter not in ("\t", NO_DELIMITER) or _is_well_quoted(file, layout)
    records = _records(file, layout, quoted)
    header = next(records)  # Read again, since a quoted name may run over several lines.
    checked = (_checked(record, header, layout.delimiter) for record in records)
    return rows_below(header, checked, required, decimal_comma=layout.delimiter == ";")


def _top(file: TextFile, delimiter: str) -> list[Record]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    # Line by line, so that a stray quote in a title cannot swallow the header.
    return top_records(
        _record(file, number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(islice(file.lines(), LINES_SEARCHED), 1)
    )


def _records(file: TextFile, layout: Layout, quoted: bool) -> Iterator[Record]:
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in islice(file.lines(), layout.header.number - 1, None)),
        delimiter=layout.delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    first_line = number = layout.header.number
    try:
        for cells in reader:
            yield _record(file, number, cells)
            number = first_line + reader.line_num
    except csv.Error:
        raise InputError(
            f"{file.place(number)}: a cell opens with a quote that does not close at its end. "
            'Put the whole cell in quotes, and double ("") the quotes inside it.'
        ) from None


def _record(file: TextFile, number: int, cells: list[str]) -> Record:
    return Record(number, file.place(number), [cell.strip() for cell in cells])


def _is_well_quoted(file: TextFile, layout: Layout) -> bool:
    try:
        for _ in _records(file, layout, quoted=True):
            pass
    except InputError:
        return False
    return True


def _checked(record: Record, header: Record, delimiter: str) -> Record:
    named = max(column for column, name in enumerate(header.cells, 1) if name)
    if any(record.cells[named:]):
        raise InputError(
            f"{record.place}: there are {len(record.cells)} cells, but the header names {named}. "
            f"Put cells that hold {delimiter!r} in quotes, or name every column."
        )
    return record
