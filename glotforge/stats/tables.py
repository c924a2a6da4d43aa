"""A table of the report, apart from how it is shown. The page, the CSV and the LaTeX come from this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, ParamSpec

NOT_RUN = "not run"
ABSENT = "–"


class Score(NamedTuple):
    """A figure, the decimal places to show, and its 95% interval where it has one."""

    value: float | None
    places: int = 3
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, result: Mapping[str, Any] | None, places: int = 3, scale: float = 1) -> "Score | None":
        """The score in a row of a `*_metrics` table."""
        if result is None:
            return None
        value, low, high = (None if result[key] is None else result[key] * scale for key in _FIGURES)
        return cls(value, places, low, high)


_FIGURES = ("value", "low", "high")
Cell = str | int | Score | None
Rows = Iterator[Sequence[Cell]]
P = ParamSpec("P")


@dataclass(frozen=True)
class Table:
    """`name` is that of its downloads. A column of published figures says so in its heading."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"a row of the table {self.name} does not have {len(self.columns)} cells")

    @property
    def numeric(self) -> list[bool]:
        """Whether each column holds numbers."""
        return [any(isinstance(row[n], int | Score) for row in self.rows) for n in range(len(self.columns))]


def table(name: str) -> Callable[[Callable[P, Rows]], Callable[P, Table]]:
    """For a function that yields a table's headings and then its rows. Its docstring is the caption."""

    def decorate(function: Callable[P, Rows]) -> Callable[P, Table]:
        def build(*args: P.args, **kwargs: P.kwargs) -> Table:
            headings, *rows = map(list, function(*args, **kwargs))
            return Table(name, " ".join(str(function.__doc__).split()), list(map(str, headings)), rows)

        return build

    return decorate


def scores_of(results: Mapping[str, Any], **places: int) -> list[Cell]:
    """The named metrics of one subset's results, each to so many decimal places."""
    return [Score.of(results.get(metric), number) for metric, number in places.items()]


def count(value: int | None) -> str:
    """A whole number, with its thousands set apart."""
    return ABSENT if value is None else f"{value:,}"


def counted(counts: Mapping[str, int]) -> str:
    """Names with their counts, the commonest first."""
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    return "; ".join(f"{name} {count(number)}" for name, number in ranked) or ABSENT


def fixed(value: float | None, places: int = 3) -> str:
    """A figure to so many places, with a true minus sign."""
    return ABSENT if value is None else f"{value:z.{places}f}".replace("-", "−")


def text_of(cell: Cell) -> str:
    """A cell as it is shown, without its interval."""
    if isinstance(cell, Score):
        return fixed(cell.value, cell.places)
    return cell if isinstance(cell, str) else count(cell)


def interval_of(cell: Cell) -> str:
    """A cell's interval as it is shown, or nothing."""
    if not isinstance(cell, Score) or cell.low is None:
        return ""
    return f"{fixed(cell.low, cell.places)} to {fixed(cell.high, cell.places)}"
