"""Reads a file's rows and writes them back with new fields."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from glotforge.formats.row import Row
from glotforge.formats.rows import json_line, stream_rows, write_rows
from glotforge.formats.text import read_lines
from glotforge.util.errors import InputError
from glotforge.workspace.protection import is_same_file


def extend_rows(
    file: Path, output: Path | None, field: str, gains: Callable[[list[Row]], Iterable[Mapping[str, Any]]]
) -> None:
    """Write each row with what it gains. The output is opened first, so that a bad path costs no work."""

    in_place = output is not None and is_same_file(file, output)

    def refusal(loss: str) -> InputError:
        return InputError(f"The output {output} is the input, and {loss}. Name another file.")

    def extended() -> Iterator[dict[str, Any]]:
        rows = list(stream_rows(file, [field]))
        if in_place and not _are_written_as_read(rows, file):
            raise refusal("only JSON Lines that are written back as they were can be extended in place")
        for row, gain in zip(rows, gains(rows), strict=True):
            for name in gain if in_place else ():
                if row.get(name) not in (None, gain[name]):
                    raise refusal(f"the {name} of {row.place} would be lost")
            yield {**row, **gain}

    write_rows(extended(), output)


def texts_of(rows: list[Row]) -> list[str]:
    return [row["text"] for row in rows]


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
