"""Ties work in another process to a Dagster run: its log goes there, and ending the run ends it."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg

from glotforge.executors.calls import Cancelled, Watcher
from glotforge.lake import locks
from glotforge.util.progress import Relay, as_lines, log

UI_VARIABLE = "GLOTFORGE_UI"
"""In runs that `glotforge ui` launched: the file by which they can tell that it is still there."""
SECONDS_BETWEEN_LOOKS = 1
Context = dg.AssetExecutionContext | dg.OpExecutionContext


@contextmanager
def watching(context: Context, terminal: Watcher | None = None) -> Iterator[Watcher]:
    """Whatever interrupts the block, the run ends as cancelled and not as failed."""
    instance, run_id, in_lines, looked = context.instance, context.run.run_id, as_lines(context.log.info), 0.0

    def write(level: int, message: str) -> None:
        context.log.log(level, message.strip())
        if terminal:
            terminal.log(level, message)

    def progress(description: str, done: float, total: float | None) -> None:
        in_lines(description, done, total)
        if terminal:
            terminal.progress(description, done, total)

    def is_running() -> bool:
        run = instance.get_run_by_id(run_id)
        return run is not None and run.status == dg.DagsterRunStatus.STARTED

    def is_cancelled() -> bool:
        nonlocal looked
        if time.monotonic() - looked < SECONDS_BETWEEN_LOOKS:
            return False
        looked = time.monotonic()
        return not is_running() or _has_the_ui_gone()

    try:
        yield Watcher(write, progress, is_cancelled)
    except (Cancelled, KeyboardInterrupt, dg.DagsterExecutionInterruptedError):
        if is_running():
            instance.report_run_canceling(context.run)
        raise dg.DagsterExecutionInterruptedError("Cancelled. The last good version stands.") from None


@contextmanager
def notices_in(run_log: logging.Logger) -> Iterator[None]:
    """Copy this process's own notices and progress lines to a run's log."""
    handler, level = Relay(lambda level, message: run_log.log(level, message.strip())), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


def _has_the_ui_gone() -> bool:
    if not (named := os.environ.get(UI_VARIABLE)):
        return False
    return Path(named).name not in locks.present(Path(named).parent)
