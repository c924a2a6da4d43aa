"""Notices and progress bars. Both go to standard error, which keeps standard output for results."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console

from glotforge.util.iteration import Item, chunks

if TYPE_CHECKING:
    from rich.progress import Progress

log = logging.getLogger("glotforge")
console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

SECONDS_BETWEEN_LINES = 30
Report = Callable[[str, float, float | None], None]
"""Is told a description, how much is done, and the total if that is known."""
_listeners: list[Report] = []


class Relay(logging.Handler):
    """Hands each record's level and message to a function."""

    def __init__(self, receive: Callable[[int, str], None]) -> None:
        super().__init__()
        self._receive = receive

    def emit(self, record: logging.LogRecord) -> None:
        self._receive(record.levelno, record.getMessage())


def notice(message: str) -> None:
    """Tell the user of something that changes the result but does not stop the work."""
    log.warning(message)


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a bar. Away from a terminal, log a line now and then."""
    if _listeners or not console.is_terminal:
        report, done = _listeners[-1] if _listeners else as_lines(lambda line: log.info("  %s", line)), 0.0

        def advance(amount: float) -> None:
            nonlocal done
            done += amount
            report(description, done, total)

        yield advance
        return
    with progress_bars() as shown:
        task = shown.add_task(description, total=total)
        yield lambda amount: shown.advance(task, amount)


def progress_bars() -> "Progress":
    """Room for any number of bars, which only a terminal shows."""
    from rich import progress as bars

    columns = (
        bars.TextColumn("  {task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
    )
    is_hidden = not console.is_terminal
    return bars.Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=is_hidden)


@contextmanager
def progress_sent_to(report: Report) -> Iterator[None]:
    """For a worker, whose progress another process shows."""
    _listeners.append(_at_most_every(1, report))
    try:
        yield
    finally:
        _listeners.pop()


def as_lines(write: Callable[[str], object]) -> Report:
    """Progress as a line of text now and then."""

    def report(description: str, done: float, total: float | None) -> None:
        write(f"{description}: {f'{done / total:.0%}' if total else f'{done:,.0f}'}")

    return _at_most_every(SECONDS_BETWEEN_LINES, report)


def _at_most_every(seconds: float, report: Report) -> Report:
    last = time.monotonic()

    def sometimes(description: str, done: float, total: float | None) -> None:
        nonlocal last
        if time.monotonic() - last >= seconds:
            last = time.monotonic()
            report(description, float(done), total and float(total))

    return sometimes


def tracked(description: str, items: Sequence[Item], size: int) -> Iterator[list[Item]]:
    """The items in chunks, with a bar that advances as each is done."""
    with progress(description, len(items)) as advance:
        for chunk in chunks(items, size):
            yield chunk
            advance(len(chunk))
