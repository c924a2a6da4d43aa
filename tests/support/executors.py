"""Stand-ins for the executors."""

from glotforge.api import worker
from glotforge.config.compute import OCCUPATIONS
from glotforge.executors.calls import Executor
from glotforge.executors.capacity import Capacity


class InProcess(Executor):
    """One call at a time, in the caller's thread."""

    def __init__(self):
        super().__init__(Capacity(1, dict.fromkeys(OCCUPATIONS, 1), threads=1))

    def call(self, call, watcher):
        self.check(watcher)
        return call.function()

    def __exit__(self, *_):
        worker.close_engines()
