"""Shows the library's notices in Dagster's UI."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from glotforge.util.progress import log


@contextmanager
def notices_in(run_log: logging.Logger) -> Iterator[None]:
    """Copy notices and progress lines to a run's event log."""

    class Forwarder(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            run_log.log(record.levelno, record.getMessage().strip())

    handler, level = Forwarder(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
