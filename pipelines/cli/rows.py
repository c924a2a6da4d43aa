"""Reads a file's rows and writes them back with new fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glotforge.formats.rows import Row


def extend_rows(
    file: Path, output: Path | None, field: str, gains: Callable[[list["Row"]], Iterable[Mapping[str, Any]]]
) -> None:
    """Write each row with what it gains. The output is opened first, so that a bad path costs no work."""
    from glotforge.formats.rows import stream_rows, write_rows

    def extended() -> Iterator[dict[str, Any]]:
        rows = list(stream_rows(file, [field]))
        for row, gain in zip(rows, gains(rows), strict=True):
            yield {**row, **gain}

    write_rows(extended(), output)


def texts_of(rows: list["Row"]) -> list[str]:
    return [row["text"] for row in rows]
