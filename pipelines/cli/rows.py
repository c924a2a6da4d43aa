"""Reads a file's rows and writes them back with new fields."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from glotforge.formats.output import is_workbook
from glotforge.formats.row import MissingField, Row
from glotforge.formats.rows import json_line, stream_rows, write_rows
from glotforge.formats.text import read_lines
from glotforge.util.errors import InputError


def extend_rows(
    file: Path,
    output: Path | None,
    field: str,
    gains: Callable[[list[Row]], Iterable[Mapping[str, Any]]],
    text: str = "",
) -> None:
    """Write each row with what it gains. The output is opened first, so that a bad path costs no work."""
    from glotforge.workspace.protection import is_same_file

    in_place = output is not None and is_same_file(file, output)

    def refusal(loss: str) -> InputError:
        return InputError(f"The output {output} is the input, and {loss}. Name another file.")

    def extended() -> Iterator[dict[str, Any]]:
        try:
            rows = list(stream_rows(file, [field], text))
        except MissingField as error:
            raise InputError(f"{error} Or name another with --column.") from None
        if in_place and (is_workbook(output) or not _are_written_as_read(rows, file)):
            raise refusal("only JSON Lines that are written back as they were can be extended in place")
        for row, gain in zip(rows, gains(rows), strict=True):
            for name in gain if in_place else ():
                if row.get(name) not in (None, gain[name]):
                    raise refusal(f"the {name} of {row.place} would be lost")
            yield {**row, **gain}

    write_rows(extended(), output)


def extend_texts(
    file: Path, output: Path | None, column: str, gains: Callable[[list[str]], Iterable[Mapping[str, Any]]]
) -> None:
    """`extend_rows`, for a command that reads one text a row."""
    extend_rows(file, output, column, lambda rows: gains([row[column] for row in rows]), text=column)


def _are_written_as_read(rows: list[Row], file: Path) -> bool:
    """Not so for a table, a field that was renamed, a NaN, a repeated key or a number that was rounded."""

    def exact(lines: Iterable[str]) -> list[Any]:
        return [
            json.loads(line, object_pairs_hook=tuple, parse_float=Decimal, strict=False) for line in lines
        ]

    try:
        return exact(filter(str.strip, read_lines(file))) == exact(map(json_line, rows))
    except (ValueError, InputError):
        return False
