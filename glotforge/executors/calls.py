"""The one interface to whatever runs a partition: processes on this machine, or Slurm."""

import json
import logging
import threading
from abc import abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from glotforge.config.compute import Occupies
from glotforge.executors.capacity import Capacity
from glotforge.util.progress import Relay, log, progress_sent_to

Result = TypeVar("Result")
THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")


class Cancelled(Exception):
    """The call was ended on request."""


@dataclass(frozen=True)
class Call(Generic[Result]):
    """`function` must be importable, and may be started again after it was killed."""

    name: str
    occupies: Occupies
    function: Callable[[], Result]


@dataclass(frozen=True)
class Watcher:
    """Hears what a call logs, and can have it cancelled."""

    log: Callable[[int, str], None] = log.log
    progress: Callable[[str, float, float | None], None] = lambda _description, _done, _total: None
    is_cancelled: Callable[[], bool] = lambda: False


class Executor(AbstractContextManager["Executor"]):
    """Any number of threads may call it at once. Keeping within `capacity` is up to them."""

    def __init__(self, capacity: Capacity) -> None:
        self.capacity = capacity
        self.stopping = threading.Event()
        """Set it to cancel every call."""

    @abstractmethod
    def call(self, call: Call[Result], watcher: Watcher) -> Result:
        """Wait for the function's result. If this raises, the function is no longer running."""

    def check(self, watcher: Watcher) -> None:
        """Raise `Cancelled` if that was asked for."""
        if self.stopping.is_set() or watcher.is_cancelled():
            raise Cancelled

    def __exit__(self, *_: object) -> None:
        """End every process that it started."""


class Messages:
    """A file that carries a call's log and progress to its watcher, since a node shares nothing else."""

    def __init__(self, path: Path) -> None:
        self._path, self._read = path, 0

    def around(self, function: Callable[[], Result]) -> Result:
        """Where the function runs."""
        log.handlers, log.propagate = [Relay(partial(self._write, "log"))], False
        log.setLevel(logging.INFO)
        with progress_sent_to(partial(self._write, "progress")):
            return function()

    def deliver(self, watcher: Watcher) -> None:
        """Where it is watched: pass on what is new."""
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            file.seek(self._read)
            for line in file:
                if line.endswith(b"\n"):
                    self._read += len(line)
                    with suppress(json.JSONDecodeError):  # A job that was killed may leave half a line.
                        kind, *values = json.loads(line)
                        (watcher.log if kind == "log" else watcher.progress)(*values)

    def _write(self, *message: object) -> None:
        with (
            suppress(OSError),
            self._path.open("a", encoding="ascii") as file,
        ):  # The work reports a full disk.
            file.write(json.dumps(message) + "\n")
