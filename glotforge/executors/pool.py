"""A pool of Python processes.

multiprocessing's spawn would run the caller's script again and copy its import path, so the pool
starts plain interpreters and talks to them through pipes.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue

from glotforge.executors.allocator import WORKER_ALLOCATOR
from glotforge.executors.base import Engine, EngineError, Failure, Result, Task, in_order, unwrap
from glotforge.executors.import_path import worker_environment

# Fewer tasks than this finish in about the time that the processes take to start.
FEWEST_TASKS_FOR_A_POOL = 6


class PoolEngine(Engine):
    """Runs tasks on this machine's cores, with no Java."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._cleanup = ExitStack()
        self._threads: ThreadPoolExecutor | None = None
        self._idle: SimpleQueue[_Worker] = SimpleQueue()

    @property
    def workers(self) -> int:
        return self._workers

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        remaining = iter(tasks)
        first = list(islice(remaining, FEWEST_TASKS_FOR_A_POOL))
        is_small = self._threads is None and len(first) < FEWEST_TASKS_FOR_A_POOL
        remaining = chain(first, remaining)
        if is_small or self._workers == 1:
            yield from map(function, remaining)
            return
        threads = self._threads or self._start()
        futures = (threads.submit(self._call, function, task) for task in remaining)
        with closing(in_order(futures, ahead=3 * self._workers)) as results:
            yield from results

    def close(self) -> None:
        self._cleanup.close()
        self._threads, self._idle = None, SimpleQueue()

    def _start(self) -> ThreadPoolExecutor:
        scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="glotforge-")))
        environment = os.environ | WORKER_ALLOCATOR | worker_environment(scratch)
        self._threads = ThreadPoolExecutor(self._workers, thread_name_prefix="glotforge-pool")
        self._cleanup.callback(self._threads.shutdown, cancel_futures=True)
        for _ in range(self._workers):
            worker = _Worker(environment)
            self._cleanup.callback(worker.end)
            self._idle.put(worker)
        return self._threads

    def _call(self, function: Callable[[Task], Result], task: Task) -> Result:
        worker = self._idle.get()
        try:
            return unwrap(worker.call(function, task))
        finally:
            self._idle.put(worker)


class _Worker:
    """One interpreter. If it dies, its task fails and the next task gets a new one."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._environment = environment
        self._is_ended = False
        self._process = self._spawn()

    def call(self, function: Callable[[Task], Result], task: Task) -> Result | Failure:
        request = pickle.dumps((function, task))
        if self._process.poll() is not None and not self._is_ended:
            self._kill()
            self._process = self._spawn()
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            raise EngineError(
                f"A worker process ended with status {self._process.wait()} before it finished its task. "
                "If memory ran out, lower spark.workers."
            ) from None

    def end(self) -> None:
        self._is_ended = True
        self._kill()

    def _spawn(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-m", "glotforge.executors.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self._environment,
            process_group=0,  # Ctrl-C goes to the caller alone, which then closes the pool.
        )

    def _kill(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()
