"""Runs tasks as Spark jobs, in local mode or on a cluster."""

import gc
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import Any
from zipimport import zipimporter

from glotforge.config.spark import SparkSettings
from glotforge.executors.base import Engine, EngineError, Result, Task, in_order
from glotforge.executors.spark_context import root_cause, spark_context
from glotforge.util.errors import GlotforgeError

# A job is one task for each core. With several in flight, no core waits for a job's slowest task.
JOBS_IN_FLIGHT = 3


class SparkEngine(Engine):
    """Owns one JVM. Results stream back job by job, so the driver's memory stays flat."""

    def __init__(self, settings: SparkSettings) -> None:
        self._settings = settings
        self._cleanup = ExitStack()
        self._started: tuple[Any, ThreadPoolExecutor] | None = None

    @property
    def workers(self) -> int:
        context, _ = self._start()
        return int(context.defaultParallelism)  # On a cluster it grows as executors join.

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        jobs = (self._start()[1].submit(self._run, function, group) for group in self._groups(iter(tasks)))
        for outcome in chain.from_iterable(in_order(jobs, JOBS_IN_FLIGHT)):
            if isinstance(outcome, GlotforgeError):
                raise outcome
            yield outcome

    def close(self) -> None:
        self._cleanup.close()
        self._started = None

    def _start(self) -> tuple[Any, ThreadPoolExecutor]:
        if self._started is None:
            threads = ThreadPoolExecutor(JOBS_IN_FLIGHT, thread_name_prefix="glotforge-spark")
            self._cleanup.callback(threads.shutdown, cancel_futures=True)
            self._started = self._cleanup.enter_context(spark_context(self._settings)), threads
        return self._started

    def _groups(self, tasks: Iterator[Task]) -> Iterator[list[Task]]:
        for first in tasks:
            yield [first, *islice(tasks, self.workers - 1)]

    def _run(self, function: Callable[[Task], Result], group: list[Task]) -> list[Result | GlotforgeError]:
        from py4j.protocol import Py4JError

        assert self._started, "the engine was closed"
        context, _ = self._started
        try:
            return list(context.parallelize(group, len(group)).map(partial(_run_task, function)).collect())
        except (Py4JError, ConnectionError) as error:
            raise EngineError(
                f"A Spark job failed: {root_cause(str(error), self._settings.options.values())}. "
                "Check the executors' logs and memory, or use the local engine."
            ) from None


def _run_task(function: Callable[[Task], Result], task: Task) -> Result | GlotforgeError:
    """Runs on an executor, and spares its next task the two chores that PySpark does between tasks."""
    try:
        outcome = function(task)
    except GlotforgeError as error:  # As a result, it is neither retried nor buried in a Java trace.
        return error
    # It has each importer read its zip file's directory again. Python makes them anew when it needs them.
    for path, importer in list(sys.path_importer_cache.items()):
        if isinstance(importer, zipimporter):
            del sys.path_importer_cache[path]
    # It also collects garbage in full, which would walk every imported module each time.
    if not gc.get_freeze_count():
        gc.freeze()
    return outcome
