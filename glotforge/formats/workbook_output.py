"""Writes rows as an Excel workbook (.xlsx)."""

import io
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from glotforge.formats.limits import MAX_SHEET_ROWS
from glotforge.formats.output import open_binary_output
from glotforge.util.errors import InputError

# Excel's own limits. It counts characters in UTF-16, and keeps 15 digits of a number.
MAX_COLUMNS, MAX_CELL_CHARACTERS, MAX_DIGITS = 2**14, 2**15 - 1, 15
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel would show _x0041_ as A.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9a-fA-F]{4}_)")
_REMEDY = "Write to a .jsonl file instead."


def write_workbook(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    """One sheet with a header, from JSON values. What a sheet cannot hold is refused."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    with open_binary_output(path) as file:
        rows = list(rows)
        names = list(dict.fromkeys(name for row in rows for name in row))
        if len(rows) >= MAX_SHEET_ROWS or len(names) > MAX_COLUMNS:
            raise InputError(
                f"{path}: a sheet cannot hold {len(rows):,} rows of {len(names):,} columns. {_REMEDY}"
            )
        table = [
            [_value(row.get(name), path, number, name) for name in names]
            for number, row in enumerate([{name: name for name in names}, *rows], 1)
        ]
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet("rows")
        for values in table:
            cells = [WriteOnlyCell(sheet, value) for value in values]
            for cell in cells:
                if isinstance(cell.value, str):  # Or else =1+1 would be a formula, and #N/A an error.
                    cell.data_type = "s"
            sheet.append(cells)
        book.save(packed := io.BytesIO())  # A zip file is written out of order, which a pipe cannot take.
        file.write(packed.getvalue())


def _value(value: Any, path: Path, number: int, name: str) -> str | float | None:
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**MAX_DIGITS):
        return value
    text = _LIKE_AN_ESCAPE.sub(
        "_x005F_", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
    if found := _NOT_IN_XML.search(text):
        fault = f"holds the character U+{ord(found[0]):04X}, which a cell cannot"
    elif len(text.encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
        fault = f"is longer than the {MAX_CELL_CHARACTERS:,} characters that a cell can hold"
    else:
        return text
    raise InputError(f"{path}, row {number}: {name[:70]!r} {fault}. {_REMEDY}")
