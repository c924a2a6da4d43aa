"""Reads plots that are already plain text, from JSON Lines."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from glotforge.executors import Engine
from glotforge.formats.rows import Row, stream_rows
from glotforge.languages import Language
from glotforge.util.errors import InputError
from glotforge.util.iteration import chunks
from glotforge.util.progress import progress
from glotforge.wikipedia.page_reader import DroppedPage, Narrative, parse_id
from glotforge.wikipedia.page_splitter import MAX_PAGE_BYTES
from glotforge.wikipedia.plots import Plot, PlotFinder, Rejection

ROWS_IN_A_TASK = 2_000

_Fields = tuple[str, str, int | None, str | None]


def read_plot_rows(path: Path, language: Language, engine: Engine) -> Generator[Narrative | DroppedPage]:
    """Yield one outcome for each row, in order."""
    results = engine.map(partial(_clean_rows, language), chunks(_checked_rows(path), ROWS_IN_A_TASK))
    with progress(f"Reading {path.name}") as advance, closing(results):
        for outcomes in results:
            yield from outcomes
            advance(len(outcomes))


def _checked_rows(path: Path) -> Iterator[_Fields]:
    for row in stream_rows(path, required=("title", "text")):
        page_id = parse_id(row.get("page_id"))
        if page_id is None and row.get("page_id") is not None:
            raise InputError(
                f"{row.place}: page_id is {row['page_id']!r:.40}. Make it a whole number or null."
            )
        yield _optional_text(row, "title") or "", row["text"], page_id, _optional_text(row, "licence")


def _optional_text(row: Row, field: str) -> str | None:
    return None if row.get(field) is None else row.text(field)


def _clean_rows(language: Language, rows: list[_Fields]) -> list[Narrative | DroppedPage]:
    finder = PlotFinder(language)
    return [_clean_row(finder, row) for row in rows]


def _clean_row(finder: PlotFinder, row: _Fields) -> Narrative | DroppedPage:
    title, text, page_id, licence = row
    plot: Plot | Rejection
    if not title.strip():
        plot = Rejection("no_title")
    elif len(text.encode()) > MAX_PAGE_BYTES:
        plot = Rejection("page_too_large")
    else:
        plot = finder.from_plain_text(text)
    if isinstance(plot, Rejection):
        return DroppedPage.of(plot, title.strip(), page_id, licence)
    return Narrative(title.strip(), page_id, None, licence, plot)
