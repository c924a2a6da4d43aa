"""A table as CSV, in which text stays text."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glotforge.stats.tables import Cell, Missing, Score, Table

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_csv(table: Table) -> str:
    """Figures are not rounded, and what print shows by type or marks has columns of its own."""
    columns = [[heading, *cells] for heading, cells in _columns(table)]
    text = io.StringIO()
    csv.writer(text).writerows([_inert(field) for field in row] for row in zip(*columns, strict=True))
    return text.getvalue()


def _columns(table: Table) -> Iterator[tuple[str, Sequence[object]]]:
    headings = table.headings
    for number, heading in enumerate(headings):
        cells = [row[number] for row in table.rows]
        yield heading, list(map(_value, cells))
        for part in ("deviation", "low", "high", *(["items"] if table.blocks else [])):
            figures = [getattr(cell, part, None) for cell in cells]
            if any(figure is not None for figure in figures):
                yield f"{heading} {part}", figures
    if table.blocks is not None:
        yield "Figures", table.blocks
        yield "Best in", [_best(headings, row) for row in table.rows]
    if any(reasons := [_reasons(headings, row) for row in table.rows]):
        yield "Why empty", reasons
    if table.caption:
        yield "Caption", [None if number else table.caption for number in range(len(table.rows))]


def _value(cell: Cell) -> object:
    return cell.value if isinstance(cell, Score) else None if isinstance(cell, Missing) else cell


def _best(headings: Sequence[str], row: Sequence[Cell]) -> str:
    cells = zip(headings, row, strict=True)
    return "; ".join(heading for heading, cell in cells if isinstance(cell, Score) and cell.is_best)


def _reasons(headings: Sequence[str], row: Sequence[Cell]) -> str:
    empty = defaultdict(list)
    for heading, cell in zip(headings, row, strict=True):
        if isinstance(cell, Missing):
            empty[cell.why].append(heading)
    return "; ".join(f"{', '.join(names)}: {why}" for why, names in empty.items())


def _inert(field: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{field}" if isinstance(field, str) and field.lstrip().startswith(_FORMULA_STARTS) else field
