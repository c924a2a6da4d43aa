"""Notices and progress bars. Both go to standard error, which keeps standard output for results."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from glotforge.util.iteration import Item, chunks

log = logging.getLogger("glotforge")
console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

SECONDS_BETWEEN_LINES = 30


def notice(message: str) -> None:
    """Tell the user of something that changes the result but does not stop the work."""
    log.warning(message)


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a bar. Away from a terminal, log a line now and then."""
    if not console.is_terminal:
        yield _line_logger(description, total)
        return
    columns = (
        bars.TextColumn("  {task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


def _line_logger(description: str, total: float | None) -> Callable[[float], None]:
    done, last_line = 0.0, time.monotonic()

    def advance(amount: float) -> None:
        nonlocal done, last_line
        done += amount
        if time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            log.info("  %s: %s", description, f"{done / total:.0%}" if total else f"{done:,.0f}")

    return advance


def tracked(description: str, items: Sequence[Item], size: int) -> Iterator[list[Item]]:
    """The items in chunks, with a bar that advances as each is done."""
    with progress(description, len(items)) as advance:
        for chunk in chunks(items, size):
            yield chunk
            advance(len(chunk))
