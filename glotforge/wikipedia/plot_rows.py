"""Reads plots that are already plain text, from JSON Lines."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from glotforge.engines import Engine
from glotforge.errors import InputError
from glotforge.formats.rows import stream_rows
from glotforge.iteration import chunks
from glotforge.languages import Language
from glotforge.wikipedia.page_reader import Narrative, parse_id
from glotforge.wikipedia.page_splitter import MAX_PAGE_BYTES
from glotforge.wikipedia.plots import PlotFinder, Rejection

ROWS_IN_A_TASK = 2_000

_Row = tuple[str, str, int | None, str | None]


def read_plot_rows(
    path: Path, language: Language, engine: Engine, advance: Callable[[float], None]
) -> Generator[Narrative | Rejection]:
    """Yield one outcome for each row, in order. `advance` is told how many rows were done."""
    batches = chunks(_checked_rows(path), ROWS_IN_A_TASK)
    with closing(engine.map(partial(_clean_rows, language), batches)) as results:
        for outcomes in results:
            yield from outcomes
            advance(len(outcomes))


def _checked_rows(path: Path) -> Iterator[_Row]:
    for number, row in enumerate(stream_rows(path, required=("title", "text")), start=1):
        for key in ("title", "text", "licence"):
            if not isinstance(row.get(key), str | None):
                raise _wrong_type(path, number, key, row[key], "a string")
        page_id = parse_id(row.get("page_id"))
        if page_id is None and row.get("page_id") is not None:
            raise _wrong_type(path, number, "page_id", row["page_id"], "a whole number or null")
        yield row["title"] or "", row["text"] or "", page_id, row.get("licence")


def _wrong_type(path: Path, number: int, key: str, value: Any, wanted: str) -> InputError:
    return InputError(f"{path}, row {number}: {key} is {value!r:.40}. Make it {wanted}.")


def _clean_rows(language: Language, rows: list[_Row]) -> list[Narrative | Rejection]:
    finder = PlotFinder(language)
    return [_clean_row(finder, row) for row in rows]


def _clean_row(finder: PlotFinder, row: _Row) -> Narrative | Rejection:
    title, text, page_id, licence = row
    if not title.strip():
        return Rejection("no_title")
    if len(text.encode(errors="replace")) > MAX_PAGE_BYTES:
        return Rejection("page_too_large")
    plot = finder.from_plain_text(text)
    return plot if isinstance(plot, Rejection) else Narrative(title.strip(), page_id, None, licence, plot)
