"""Leaves out the rows that people put around a table's data: units above it, and totals below."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from glotforge.formats.row import Row, field_key, parse_number
from glotforge.util.progress import notice

_UNIT = re.compile(r"[-–—%]+|\(.{1,20}\)|\[[^\"']{1,20}\]")
_TOTAL = re.compile(
    r"(?:(?:grand|sub) ?)?(?:totale?s?|totaal|sum|summe|summa|suma|somme|gesamt|toplam|average|mean"
    r"|итого|всего|разом|合計|合计|总计|합계)\W*",
    re.IGNORECASE,
)
_SIGNS_OF_TOTALS = 2
_FEWEST_SUMMED = 2


def data_rows(rows: Iterable[Row], required: Sequence[str]) -> Iterator[Row]:
    """The rows, less a first one of units and a last one of totals. Each that is left out gets a notice."""
    wanted = set(map(field_key, required))
    sums: defaultdict[str, float] = defaultdict(float)
    last, number = None, 0
    for number, row in enumerate(rows):
        if last is not None:
            for name, value in _numbers(last).items():
                sums[name] += value
            yield last
        elif not number and _is_units(row, wanted):
            notice(f"{row.place} is taken for a row of units, and left out.")
            continue
        last = row
    if last is not None and number >= _FEWEST_SUMMED and _is_totals(last, wanted, sums):
        notice(f"{last.place} is taken for a row of totals, and left out.")
    elif last is not None:
        yield last


def _is_units(row: Row, wanted: set[str]) -> bool:
    filled = [str(cell) for cell in row.values() if cell != ""]
    return _lacks_a_field(row, wanted) and all(map(_UNIT.fullmatch, filled))


def _is_totals(row: Row, wanted: set[str], sums: dict[str, float]) -> bool:
    """A label, then numbers. Data can look like that too, so one sign is not enough."""
    numbers = _numbers(row)
    labels = [str(cell) for name, cell in row.items() if cell != "" and name not in numbers]
    if labels != [next(str(cell) for cell in row.values() if cell != "")]:
        return False
    adds_up = any(value and math.isclose(value, sums[name]) for name, value in numbers.items())
    return adds_up + bool(_TOTAL.fullmatch(labels[0])) + _lacks_a_field(row, wanted) >= _SIGNS_OF_TOTALS


def _lacks_a_field(row: Row, wanted: set[str]) -> bool:
    return any(cell == "" and field_key(name) in wanted for name, cell in row.items())


def _numbers(row: Row) -> dict[str, float]:
    return {name: number for name, cell in row.items() if (number := parse_number(cell)) is not None}
