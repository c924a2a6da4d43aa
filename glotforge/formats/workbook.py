"""Reads Excel workbooks (.xlsx)."""

import datetime
import os
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

from glotforge.formats.header import Record, find_header, missing_header, rows_below, top_records
from glotforge.formats.limits import (
    MAX_LINE_CHARACTERS,
    MAX_SHEET_CELLS,
    MAX_SHEET_ROWS,
    MEBIBYTE,
    max_workbook_bytes,
)
from glotforge.formats.row import Row, list_names
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def workbook_rows(stream: IO[bytes], path: Path, required: Sequence[str]) -> Iterator[Row]:
    """The rows of the first visible sheet that has the required columns."""
    with closing(_load(stream, path)) as book:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        tops = [top_records(_records(sheet, path)) for sheet in sheets]
        tables = [
            (sheet, header)
            for sheet, top in zip(sheets, tops, strict=True)
            if (header := find_header(top, required))
        ]
        if not tables:
            raise missing_header(path, [record for top in tops for record in top], required)
        (sheet, header), *others = tables
        if others:
            notice(
                f"{path}: only sheet {sheet.title!r} is read, not "
                f"{list_names(other.title for other, _ in others)}. Save each sheet as a file of its own."
            )
        yield from rows_below(header, _records(sheet, path), required)


def _load(stream: IO[bytes], path: Path) -> Any:
    import openpyxl

    limit = max_workbook_bytes(stream.seek(0, os.SEEK_END))
    with _explained(path), zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
    if not any(member.filename.startswith("xl/") for member in members):
        raise InputError(
            f"{path} is a zip archive or a document, not an Excel workbook. "
            "Unpack it, or save it as .xlsx or CSV."
        )
    if sum(member.file_size for member in members) > limit:
        raise InputError(
            f"{path} unpacks to more than {limit // MEBIBYTE:,} MiB, the limit for a workbook of its size. "
            "Save it as CSV."
        )
    # The warnings are about styles and extensions, which are not read.
    with _explained(path), warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(stream, read_only=True, data_only=True)


def _records(sheet: Any, path: Path) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some programs store a wrong size, which would cut the sheet short.
    title, cells = sheet.title, 0
    for number, values in enumerate(_sheet_rows(sheet, path), 1):
        # The gaps count: a few bytes can put a cell in the last column, or far below the last row.
        cells += len(values)
        if number > MAX_SHEET_ROWS or cells > MAX_SHEET_CELLS:
            raise InputError(
                f"{path}, sheet {title}: it spans more than {MAX_SHEET_ROWS:,} rows or "
                f"{MAX_SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
            )
        if values.count(None) < len(values):
            place = f"{path}, sheet {title}, row {number}"
            yield Record(
                number, place, [_cell(value, place) if value is not None else "" for value in values]
            )


def _sheet_rows(sheet: Any, path: Path) -> Iterator[Sequence[Any]]:
    with _explained(path):
        yield from sheet.iter_rows(values_only=True)


def _cell(value: Any, place: str) -> str | float:
    if isinstance(value, str) and len(value) > MAX_LINE_CHARACTERS:
        raise InputError(f"{place}: a cell has more than {MAX_LINE_CHARACTERS:,} characters. Split it.")
    if isinstance(value, int | float):
        return value
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value).replace("_x000D_", "").replace("_x005F_", "_").strip()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(
            f"{path} is a damaged workbook ({type(error).__name__}). Open it and save it again, or as CSV."
        ) from error
