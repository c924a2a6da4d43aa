"""A pool of Python processes. Unlike multiprocessing's, loky's do not run the caller's script again."""

import os
import re
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice

from loky import BrokenProcessPool, ProcessPoolExecutor

from glotforge.executors.base import Engine, EngineError, Result, Task, in_order
from glotforge.executors.environment import ALLOCATOR, ONE_THREAD, SAFE_PATH, exported

# Fewer tasks than this finish in about the time that the processes take to start.
FEWEST_TASKS_FOR_A_POOL = 6
# loky would take a sentence splitter's model for a leak, and restart the worker that loaded it.
NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}


class PoolEngine(Engine):
    """Runs tasks on this machine's cores, with no Java."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None

    @property
    def workers(self) -> int:
        return self._workers

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        remaining = iter(tasks)
        first = list(islice(remaining, FEWEST_TASKS_FOR_A_POOL))
        is_small = self._pool is None and len(first) < FEWEST_TASKS_FOR_A_POOL
        remaining = chain(first, remaining)
        if is_small or self._workers == 1:
            yield from map(function, remaining)
            return
        pool = self._pool = self._pool or start_pool(self._workers, ALLOCATOR | ONE_THREAD)
        try:
            yield from in_order((pool.submit(function, task) for task in remaining), 3 * self._workers)
        except BrokenProcessPool as error:
            self.close()
            raise EngineError(
                f"A worker process ended with status {exit_status(error)} before it finished its task. "
                "If memory ran out, lower spark.workers."
            ) from error

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool = None


def start_pool(workers: int, variables: dict[str, str]) -> ProcessPoolExecutor:
    """Processes that leave Ctrl-C to this one, and end when it does."""
    parent = os.getpid()

    # Nested, so that they are sent whole and run before a worker's slow imports.
    def watch_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    def prepare() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=watch_parent, daemon=True).start()

    with exported(SAFE_PATH):  # loky's resource trackers need it too. The first task starts them all.
        pool = ProcessPoolExecutor(workers, initializer=prepare, env=variables | NO_RESTARTS)
        pool.submit(int)
    return pool


def exit_status(error: BrokenProcessPool) -> str:
    """That of the process that broke the pool."""
    return ", ".join(re.findall(r"\((-?\d+)\)", str(error))) or "unknown"
