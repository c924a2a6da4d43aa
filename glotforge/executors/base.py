"""What every engine offers."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import TypeVar

from glotforge.util.errors import GlotforgeError

Task = TypeVar("Task")
Result = TypeVar("Result")


class EngineError(GlotforgeError):
    """Spark or a worker process could not start, or died."""


class Engine(AbstractContextManager["Engine"]):
    """Starts at its first work and serves any number of jobs until it is closed."""

    @property
    @abstractmethod
    def workers(self) -> int:
        """How many tasks run at once."""

    @abstractmethod
    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result]:
        """Yield `function(task)` in the order of `tasks`, reading only a few tasks ahead.

        The function must be importable and may run twice for a task. A GlotforgeError that it raises
        is raised here, after the results of the tasks before it.
        """

    @abstractmethod
    def close(self) -> None:
        """End every process that the engine started."""

    def __exit__(self, *_: object) -> None:
        self.close()


def in_order(futures: Iterable[Future[Result]], ahead: int) -> Generator[Result]:
    """Yield results in order. Unlike Executor.map, keep at most `ahead` futures, which bounds memory."""
    pending: deque[Future[Result]] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
