"""A table of the report, apart from how it is shown. The page, the CSV and the LaTeX come from this."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from string import ascii_letters
from typing import Any, NamedTuple, ParamSpec

PUBLISHED = "Published"
"""The block of a leaderboard that is quoted from papers."""
SIZE = "(test items)"
MAX_KEY_COLUMNS = 3


class Metric(NamedTuple):
    """How a metric is shown everywhere. `scale` multiplies the stored value."""

    label: str
    places: int
    scale: int = 1


_METRICS = {
    "tau": Metric("τ", 3),
    "pmr": Metric("PMR", 1),
    "f1": Metric("F1", 1, 100),
    "precision": Metric("Precision", 1, 100),
    "recall": Metric("Recall", 1, 100),
    "macro_f1": Metric("Macro F1", 1, 100),
    "pearson": Metric("Pearson", 3),
    "spearman": Metric("Spearman", 3),
    "sari": Metric("SARI", 2),
    "bleu": Metric("BLEU", 1),
    "chrf": Metric("chrF", 1),
    "pairs_kept": Metric("Pairs kept, %", 1, 100),
    "sentences_whole": Metric("Sentences whole, %", 1, 100),
    "unchanged": Metric("Unchanged, %", 0),
    "rejected": Metric("Rejected, %", 0),
    "parse_error_rate": Metric("Parse errors, %", 1),
    "recall_rate": Metric("Recalled, %", 1),
    "readability_change": Metric("Change in level", 2),
    "loss": Metric("Negative loss", 3),
}


def metric_of(name: str) -> Metric:
    """A gain, and any other variant of a metric, is on that metric's scale."""
    return Metric("p", 4) if name.endswith("_p") else _METRICS[re.sub("_(gain|plain|other)$", "", name)]


@dataclass(frozen=True)
class Missing:
    """An empty cell. If a partition with one of `keys` failed or was never built, the report says that."""

    why: str
    keys: tuple[str, ...] = ()


NOT_RUN, NOT_PUBLISHED, NOT_APPLICABLE = map(Missing, ("not run", "not published", "does not apply"))
UNDEFINED = Missing("undefined on these items")


class Score(NamedTuple):
    """A figure and the decimal places to show. It may have a 95% interval, and a deviation over seeds."""

    value: float
    places: int = 3
    low: float | None = None
    high: float | None = None
    deviation: float | None = None
    items: int | None = None
    """How many test items it was measured on."""
    is_best: bool = False

    @classmethod
    def of(cls, result: Mapping[str, Any] | None, absent: Missing = NOT_RUN) -> "Score | Missing":
        """The score in a row of a `*_metrics` table, on its metric's scale."""
        if result is None or result["value"] is None:
            return UNDEFINED if result else absent
        metric = metric_of(result["metric"])
        rest = (None if result.get(key) is None else result[key] * metric.scale for key in _SPREADS)
        low, high, deviation = rest
        return cls(result["value"] * metric.scale, metric.places, low, high, deviation, result["count"])


_SPREADS = ("low", "high", "deviation")
Cell = str | int | Score | Missing
Rows = Iterator[Sequence[Cell]]
P = ParamSpec("P")


@dataclass(frozen=True)
class Table:
    """`name` is that of its files. A column of published figures says so in its heading."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    assets: Sequence[str] = ()
    """Those that it shows. Their caveats join its caption."""
    groups: Sequence[str] = ()
    """For each column, a heading that it shares with its neighbours."""
    blocks: Sequence[str] | None = None
    """In a leaderboard: for each row, the heading of the rows that it can be compared with."""

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"a row of the table {self.name} does not have {len(self.columns)} cells")

    @property
    def numeric(self) -> list[bool]:
        """Whether each column holds numbers."""
        columns = ([row[n] for row in self.rows] for n in range(len(self.columns)))
        return [
            any(isinstance(cell, int | Score) for cell in cells)
            or all(isinstance(cell, Missing) for cell in cells)
            for cells in columns
        ]

    @property
    def key_columns(self) -> int:
        """How many of the first columns name a row."""
        leading = len(list(takewhile(lambda is_numeric: not is_numeric, self.numeric)))
        return min(leading, MAX_KEY_COLUMNS) if 0 < leading < len(self.columns) else 1

    @property
    def headings(self) -> list[str]:
        """Each column's heading, after its group's."""
        groups = self.groups or [""] * len(self.columns)
        return [
            f"{group} {name}" if group else name for group, name in zip(groups, self.columns, strict=True)
        ]

    @property
    def printed_rows(self) -> Iterator[tuple[str, Sequence[Cell]]]:
        """Each row after its block. Published rows are marked, and a measured block ends with its sizes."""
        for block, pairs in groupby(self._blocked_rows, key=lambda pair: pair[0]):
            rows = [row for _, row in pairs]
            yield from ((block, [f"{row[0]}†", *row[1:]] if block == PUBLISHED else row) for row in rows)
            if block and block != PUBLISHED:
                yield block, [SIZE, *(self._size(rows, n) for n in range(1, len(self.columns)))]

    def _size(self, rows: Sequence[Sequence[Cell]], column: int) -> Cell:
        """That of the first system, once for each group."""
        is_repeated = self.groups and self.groups[column] == self.groups[column - 1]
        cells = () if is_repeated else (row[column] for row in rows)
        return next((cell.items for cell in cells if isinstance(cell, Score) and cell.items), "")

    @property
    def _blocked_rows(self) -> Iterator[tuple[str, Sequence[Cell]]]:
        return zip(self.blocks or [""] * len(self.rows), self.rows, strict=True)

    @property
    def has_blocks(self) -> bool:
        """Whether its blocks need their headings."""
        return len({*(self.blocks or ())}) > 1 or PUBLISHED in (self.blocks or ())

    @property
    def has_results(self) -> bool:
        """Whether any of its figures was measured here."""
        measured = (row for block, row in self._blocked_rows if block != PUBLISHED)
        return any(isinstance(cell, Score) for row in measured for cell in row)

    @property
    def marks(self) -> dict[str, str]:
        """A leaderboard's cells are narrow, so each reason for an empty one has a letter."""
        cells = (cell for row in self.rows for cell in row if self.blocks is not None)
        reasons = dict.fromkeys(cell.why for cell in cells if isinstance(cell, Missing))
        return dict(zip(reasons, ascii_letters, strict=False))


def table(name: str, *assets: str) -> Callable[[Callable[P, Rows]], Callable[P, Table]]:
    """For a function that yields a table's headings and then its rows. Its docstring is the caption."""

    def decorate(function: Callable[P, Rows]) -> Callable[P, Table]:
        def build(*args: P.args, **kwargs: P.kwargs) -> Table:
            headings, *rows = map(list, function(*args, **kwargs))
            caption = " ".join(str(function.__doc__).split())
            return Table(name, caption, list(map(str, headings)), rows, assets)

        return build

    return decorate


def scores_of(results: Mapping[str, Any], *metrics: str, absent: Missing = NOT_RUN) -> list[Cell]:
    """The named metrics of one subset's results."""
    return [Score.of(results.get(metric), absent) for metric in metrics]


def published(value: float | None, places: int) -> Score | Missing:
    """A paper's figure, to the places that it printed."""
    return NOT_PUBLISHED if value is None else Score(value, places)


def count(value: int) -> str:
    """A whole number, with its thousands set apart."""
    return f"{value:,}"


def counted(counts: Mapping[str, int]) -> str:
    """Names with their counts, the commonest first."""
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    return "; ".join(f"{name} {count(number)}" for name, number in ranked) or "none"


def listed(names: Sequence[str], limit: int = 4) -> str:
    """The first few, so that a caption leaves room for its table."""
    return ", ".join(names[:limit]) + (f" and {len(names) - limit} more" if names[limit:] else "")


def fixed(value: float, places: int = 3) -> str:
    """A figure to so many places, with a true minus sign."""
    return f"{value:z.{places}f}".replace("-", "−")


def text_of(cell: Cell) -> str:
    """A cell as it is shown, without its deviation or interval."""
    if isinstance(cell, Score):
        return fixed(cell.value, cell.places)
    return cell.why if isinstance(cell, Missing) else cell if isinstance(cell, str) else count(cell)


def deviation_of(cell: Cell) -> str:
    """A cell's deviation over seeds as it is shown, or nothing."""
    if not isinstance(cell, Score) or cell.deviation is None:
        return ""
    return f"±{fixed(cell.deviation, cell.places)}"


def interval_of(cell: Cell) -> str:
    """A cell's interval as it is shown, or nothing."""
    if not isinstance(cell, Score) or cell.low is None or cell.high is None:
        return ""
    return f"{fixed(cell.low, cell.places)} to {fixed(cell.high, cell.places)}"
