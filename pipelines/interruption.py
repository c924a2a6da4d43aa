"""Makes Ctrl-C end a run quietly, wherever it lands.

Python raises it in whatever code is running. SQLAlchemy then logs a traceback, a finaliser prints one and
swallows it, and Dagster forgets one that comes after a step's own code has ended.
"""

import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from dagster import DagsterExecutionInterruptedError

INTERRUPTIONS = (KeyboardInterrupt, DagsterExecutionInterruptedError)


@contextmanager
def heeding_ctrl_c() -> Iterator[Callable[[], None]]:
    """Yield a function that raises KeyboardInterrupt if Ctrl-C has been pressed. For the main thread only."""
    with _received_signals() as received, _without_tracebacks():

        def stop_if_pressed() -> None:
            if signal.SIGINT in received():
                raise KeyboardInterrupt

        try:
            yield stop_if_pressed
        except Exception:  # Code that is stopped halfway may fail in some other way.
            stop_if_pressed()
            raise


@contextmanager
def _received_signals() -> Iterator[Callable[[], bytes]]:
    """Python writes each signal's number to the wake-up descriptor, whichever handler is in place."""
    reader, writer = os.pipe()
    numbers = bytearray()

    def received() -> bytes:
        with suppress(BlockingIOError):
            numbers.extend(os.read(reader, 2**16))
        return bytes(numbers)

    with ExitStack() as stack:
        for end in (reader, writer):
            stack.callback(os.close, end)
            os.set_blocking(end, False)
        stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer))
        yield received


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    # SQLAlchemy's loggers have no handler, so their errors reach this one.
    handler, report = logging.lastResort, sys.unraisablehook
    assert handler is not None

    def is_other_news(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], INTERRUPTIONS))

    def report_other_errors(unraisable: "sys.UnraisableHookArgs") -> None:
        if not isinstance(unraisable.exc_value, INTERRUPTIONS):
            report(unraisable)

    handler.addFilter(is_other_news)
    sys.unraisablehook = report_other_errors
    try:
        yield
    finally:
        sys.unraisablehook = report
        handler.removeFilter(is_other_news)
