"""What every task reports: systems by test sets, paired tests, and a headline beside the published one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from glotforge.stats.results import WHOLE, indexed
from glotforge.stats.systems import EXPERIMENT_PREFIX
from glotforge.stats.tables import (
    NOT_PUBLISHED,
    PUBLISHED,
    Cell,
    Missing,
    Score,
    Table,
    count,
    listed,
    metric_of,
    scores_of,
)

Row = dict[str, Any]
Figures = dict[str, dict[str, dict[str, Row]]]
"""Rows of a `*_metrics` table by system, then by column, then by metric."""
Why = Callable[[str, str], str | Missing | None]
"""Why a system cannot have a figure in a column, if there is such a reason."""
MEASURED = "Measured"
AGAINST = "against="


class Headline(NamedTuple):
    """`result` is a row of `asset`. `about` says what it measured, and `source` whose the other figure is."""

    label: str
    asset: str
    result: Row | None
    about: str
    published: Cell = Missing("none quoted")
    source: str = ""
    system: str = ""

    @property
    def ours(self) -> Cell:
        """The result's score."""
        return Score.of(self.result, Missing("not run", (self.asset, self.system)))


def figures_of(results: Iterable[Row], subset: str = WHOLE, first: Sequence[str] = ()) -> Figures:
    """One subset's results by system and test set. The systems in `first` lead, even without results."""
    figures: Figures = {name: {} for name in first}
    for (system, test_set, _), scores in indexed(row for row in results if row["subset"] == subset).items():
        figures.setdefault(system, {})[test_set] = scores
    return figures


def models_of(summary: Mapping[str, Any], task: str) -> dict[str, Row]:
    """The first run of each of a task's experiments, with the default first."""
    models: dict[str, Row] = {}
    for row in sorted(summary["experiments"], key=lambda row: not row["default"]):
        if row["task"] == task:
            models.setdefault(row["experiment"], row)
    return models


def leading(summary: Mapping[str, Any], task: str) -> str:
    """Whose result is the headline. A default that failed has none, and no baseline takes its place."""
    return summary["default_experiments"][task] or next(iter(models_of(summary, task)), "")


def unbuilt(summary: Mapping[str, Any], assets: str) -> list[str]:
    """The languages or experiments that failed or were never built, in the assets that a pattern matches."""
    names = (one["name"] for one in summary["partitions"] if one["state"] in ("failed", "missing"))
    matches = (re.match(rf"(?:{assets})\[([^].]+)", name) for name in names)
    return list(dict.fromkeys(match[1] for match in matches if match))


def merged(figures: Figures, models: Mapping[str, Row]) -> Figures:
    """Experiments that are one recipe, each trained and tested on another set, share a row."""
    families = defaultdict(list)
    for name, by_column in figures.items():
        model = models.get(name)
        if model and model["encoder"] and len(model["examples"]) == len(by_column) == 1:
            families[model["architecture"], model["encoder"], name.partition("-")[0]].append(name)
    shared: dict[str, str] = {}
    for names in families.values():
        words = zip(*(name.split("-") for name in names), strict=False)
        label = "-".join(same[0] for same in takewhile(lambda same: len({*same}) == 1, words)) + "-*"
        columns = {column for name in names for column in figures[name]}
        if len(columns) == len(names) > 1 and label not in shared.values():
            shared |= dict.fromkeys(names, label)
    rows: Figures = {}
    for name, by_column in figures.items():
        rows.setdefault(shared.get(name, name), {}).update(by_column)
    return rows


def leaderboard(
    name: str,
    caption: str,
    *,
    assets: Sequence[str],
    columns: Mapping[str, str],
    metrics: Sequence[str],
    measured: Mapping[str, Figures],
    published: Mapping[str, Mapping[str, Sequence[Cell]]] | None = None,
    why: Why = lambda _system, _column: None,
    items: str = "sentences",
) -> Table:
    """`columns` gives the test sets' headings, and `measured` the blocks, each of which has its own best.

    A published row is shown if it has one of the columns.
    """
    rows: list[list[Cell]] = []
    blocks: list[str] = []
    for block, figures in measured.items() if columns else ():
        cells = [list(_cells(system, figures, columns, metrics, why)) for system in figures]
        rows += map(list, zip(*map(_with_best, zip(*cells, strict=True)), strict=True))
        blocks += [block] * len(cells)
    for system, quoted in (published or {}).items():
        if quoted.keys() & columns.keys():
            absent = [NOT_PUBLISHED] * len(metrics)
            rows.append([system, *(cell for column in columns for cell in quoted.get(column, absent))])
            blocks.append(PUBLISHED)
    notes = [caption.strip(), *_notes(measured, columns, metrics[0], items), *_conventions(rows, blocks)]
    headings, groups = ["System", *columns.values()], []
    if metrics[1:]:
        headings = ["System", *(metric_of(metric).label for _ in columns for metric in metrics)]
        groups = ["", *(heading for heading in columns.values() for _ in metrics)]
    return Table(name, " ".join(notes), headings, rows, assets, groups, blocks)


def _cells(
    system: str, figures: Figures, columns: Iterable[str], metrics: Sequence[str], why: Why
) -> Iterator[Cell]:
    """A failure may explain a row or a column that is wholly empty."""
    yield system
    for column in columns:
        keys = [] if figures[system] else [system]
        keys += [] if any(column in found for found in figures.values()) else [column]
        reason = why(system, column) or Missing("not tested on this set", tuple(keys))
        absent = Missing(reason) if isinstance(reason, str) else reason
        yield from scores_of(figures[system].get(column, {}), *metrics, absent=absent)


def _with_best(cells: Sequence[Cell]) -> list[Cell]:
    """Figures that are shown alike tie. One that beats no other is not marked."""
    shown = [round(cell.value, cell.places) for cell in cells if isinstance(cell, Score)]
    best = max(shown) if len({*shown}) > 1 else None
    return [
        cell._replace(is_best=round(cell.value, cell.places) == best) if isinstance(cell, Score) else cell
        for cell in cells
    ]


def _notes(
    measured: Mapping[str, Figures], columns: Mapping[str, str], metric: str, items: str
) -> Iterator[str]:
    sizes: dict[tuple[str, str], set[int]] = defaultdict(set)
    seeds = set()
    for block, figures in measured.items():
        for found in figures.values():
            for column in (column for column in columns if metric in found.get(column, {})):
                result = found[column][metric]
                sizes[block, column].add(result["count"])
                seeds |= {result["seeds"]} if result.get("deviation") is not None else set()
    if uneven := list(dict.fromkeys(columns[column] for (_, column), seen in sizes.items() if len(seen) > 1)):
        yield f"The rows of {listed(uneven)} are not all on the same {items}; the count is that of the first."
    if seeds:
        yield f"± follows a mean over {_range(seeds)} seeds, and is their standard deviation."


def _range(numbers: set[int]) -> str:
    return " to ".join(map(count, sorted({min(numbers), max(numbers)})))


def _conventions(rows: Sequence[Sequence[Cell]], blocks: Sequence[str]) -> Iterator[str]:
    if any(str(row[0]).endswith("-*") for row in rows):
        yield "A name with * stands for one experiment a column."
    if any(isinstance(cell, Score) and cell.is_best for row in rows for cell in row):
        where = "a block's column" if len({*blocks} - {PUBLISHED}) > 1 else "a column"
        yield f"Bold is the highest measured figure in {where}, and claims no significance."
    if PUBLISHED in blocks:
        yield "† Published: not measured here, and never in bold."


def paired_tests(name: str, assets: Sequence[str], results: Iterable[Row], *metrics: str) -> Table:
    """Every `against=` subset of a task's results."""
    columns = ["System", "Test set", "Against", "Items"]
    columns += [f"{what} {metric_of(metric).label}" for metric in metrics for what in ("Gain in", "p for")]
    figures = [f"{metric}_{what}" for metric in metrics for what in ("gain", "p")]
    rows = [
        [system, test_set, _opponent(subset), found[figures[0]]["count"], *scores_of(found, *figures)]
        for (system, test_set, subset), found in indexed(results).items()
        if subset.startswith(AGAINST) and figures[0] in found
    ]
    caption = (
        "Differences on the items that both systems have, with 95% intervals. Each p is two-sided, from a "
        "paired test, and is not corrected for the number of tests."
    )
    return Table(name, caption, columns, rows, assets)


def _opponent(subset: str) -> str:
    return subset.removeprefix(AGAINST).removeprefix(EXPERIMENT_PREFIX).replace("test_set:", "itself on ")
