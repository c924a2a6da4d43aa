"""Reads rows from any file that a user may bring, and writes them as JSON Lines or a workbook."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from glotforge.formats.compression import content_suffix, first_bytes, open_bytes
from glotforge.formats.delimited import delimited_rows, has_header
from glotforge.formats.jsonlines import json_rows, starts_as_json
from glotforge.formats.output import is_workbook, open_output
from glotforge.formats.row import Row
from glotforge.formats.text import ZIP_SIGNATURE, TextFile
from glotforge.formats.workbook import workbook_rows
from glotforge.formats.workbook_output import write_workbook
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

__all__ = ["Row", "json_line", "plain_rows", "stream_rows", "write_rows"]

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls")


def stream_rows(path: str | Path, required: Sequence[str] = ("text",), text: str = "text") -> Iterator[Row]:
    """The rows of JSON Lines, CSV, TSV, .xlsx or plain text, in order.

    Required fields are matched in any letter case and come back under the name asked for.
    The one named `text` must hold text.
    """
    path = Path(path)
    row, first_blank, blanks = None, None, 0
    with open_bytes(path) as stream:
        if first_bytes(stream).startswith(ZIP_SIGNATURE):
            rows = workbook_rows(stream, path, required)
        else:
            rows = _text_rows(TextFile(stream, path), required)
        for row in rows:
            _require(row, required, text)
            if list(required) == [text] and not row[text].strip():
                first_blank, blanks = first_blank or row.place, blanks + 1
            yield row
    if blanks:
        notice(
            f"{first_blank}: {text} is empty" + (f", as in {blanks - 1:,} more rows." if blanks > 1 else ".")
        )
    if row is None:
        raise InputError(f"{path} has no rows of data. Check that it is the file you meant.")


def write_rows(rows: Iterable[Mapping[str, Any]], path: str | Path | None) -> None:
    """Write JSON Lines to standard output, or to a file that appears only once it is complete.

    A name that ends in .xlsx gets a workbook.
    """
    if path is not None and is_workbook(path):
        write_workbook(map(_json_value, rows), Path(path))
        return
    with open_output(path) as output:
        if path is not None and content_suffix(Path(path)) in TABLE_SUFFIXES:
            notice(f"{path} will hold JSON Lines, whatever its name. For a table, end the name in .xlsx.")
        output.writelines(map(json_line, rows))


def json_line(row: Mapping[str, Any]) -> str:
    """A row as one line of JSON, with its line feed."""
    line = json.dumps(_json_value(row), ensure_ascii=False)
    # Some readers, such as Python's splitlines(), would break the line at these.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def plain_rows(file: TextFile) -> Iterator[Row]:
    """Each line that is not blank, as a row's `text`."""
    return (Row({"text": line}, file.place(number)) for number, line in file.filled_lines())


def _text_rows(file: TextFile, required: Sequence[str]) -> Iterator[Row]:
    suffix = content_suffix(file.path)
    if suffix in JSON_SUFFIXES or starts_as_json(file):
        return json_rows(file)
    if suffix in TABLE_SUFFIXES or list(required) != ["text"] or has_header(file, "text"):
        return delimited_rows(file, required)
    return plain_rows(file)


def _require(row: Row, required: Sequence[str], text: str) -> None:
    if names := {row.name_of(field): field for field in required if field not in row}:
        renamed = {names.get(name, name): value for name, value in row.items()}
        row.clear()
        row.update(renamed)
    if text in required:
        row[text] = row.text(text)


def _json_value(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): _json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    if hasattr(value, "tolist"):  # NumPy and PyTorch values, without importing either.
        return _json_value(value.tolist())
    return str(value)
