"""Runs calls in processes on this machine. They are reused, so that PyTorch and Spark start once."""

import gc
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from loky import BrokenProcessPool

from glotforge.config.compute import Occupies
from glotforge.executors.base import EngineError
from glotforge.executors.calls import THREAD_VARIABLES, Call, Executor, Messages, Result, Watcher
from glotforge.executors.capacity import Capacity
from glotforge.executors.pool import exit_status, start_pool
from glotforge.util.hashing import digest

SECONDS_BETWEEN_LOOKS = 0.2
# A heap seldom shrinks, so a worker that is left with more than this gives its place to a new one.
MOST_IDLE_BYTES = 1.5 * 2**30


class LocalExecutor(Executor):
    """`gpu_locks` is a folder through which the runs of one workspace keep off each other's GPUs."""

    def __init__(self, capacity: Capacity, gpu_locks: Path) -> None:
        super().__init__(capacity)
        self._gpu_locks = gpu_locks
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()

    def call(self, call: Call[Result], watcher: Watcher) -> Result:
        self.check(watcher)
        with self._gpu_for(call, watcher) as gpu, tempfile.TemporaryDirectory() as scratch:
            worker, messages = self._worker(gpu, call.occupies), Messages(Path(scratch, "messages"))
            try:
                future = worker.pool.submit(_run, messages, call.function)
                while not wait([future], SECONDS_BETWEEN_LOOKS).done:
                    messages.deliver(watcher)
                    self.check(watcher)
                result, memory = future.result()
            except BrokenProcessPool as error:
                worker.end()
                self.check(watcher)  # A signal to the whole group reaches workers too.
                raise EngineError(
                    f"Its process ended with status {exit_status(error)}. "
                    "If memory ran out, lower compute.jobs or the experiment's batch_size."
                ) from None
            except BaseException:
                worker.end()
                raise
            finally:
                messages.deliver(watcher)
            if memory > MOST_IDLE_BYTES and not gpu:
                worker.pool.shutdown()
            else:
                with self._lock:
                    self._idle.append(worker)
        return result

    def __exit__(self, *_: object) -> None:
        while self._idle:
            self._idle.pop().pool.shutdown()

    def _worker(self, gpu: str, occupies: Occupies) -> "_Worker":
        with self._lock:
            fitting = [worker for worker in self._idle if worker.gpu == gpu]
            worker = max(fitting, key=lambda one: (one.warm_for == occupies, not one.warm_for), default=None)
            if worker:
                self._idle.remove(worker)
            if not worker or not worker.is_alive:
                variables = dict.fromkeys(THREAD_VARIABLES, str(self.capacity.threads))
                worker = _Worker(gpu, variables | {"CUDA_VISIBLE_DEVICES": gpu})
        if occupies in ("device", "spark"):
            worker.warm_for = occupies
        return worker

    @contextmanager
    def _gpu_for(self, call: Call[Result], watcher: Watcher) -> Iterator[str]:
        """A GPU's name, or an empty one for work that is to see none."""
        if call.occupies != "device" or not self.capacity.gpus:
            yield ""
            return
        self._gpu_locks.mkdir(parents=True, exist_ok=True)
        while True:
            for gpu in self.capacity.gpus:
                with ExitStack() as held:
                    try:
                        name = f"{digest([socket.gethostname(), gpu])}.lock"
                        held.enter_context(FileLock(self._gpu_locks / name, timeout=0))
                    except Timeout:
                        continue
                    yield gpu
                    return
            watcher.progress("waiting for a GPU that another run has", 0, None)
            self.stopping.wait(1)
            self.check(watcher)


class _Worker:
    """A pool of one, so that it can be killed, or die, alone."""

    def __init__(self, gpu: str, variables: dict[str, str]) -> None:
        self.gpu = gpu
        self.warm_for: Occupies | None = None
        self.pool = start_pool(1, variables)
        self._process = psutil.Process(self.pool.submit(os.getpid).result())

    @property
    def is_alive(self) -> bool:
        return self._process.is_running()

    def end(self) -> None:
        """Its own children, Spark among them, notice and tidy up. Killing those too would leave files."""
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(signal.SIGKILL)
        self.pool.shutdown()


def _run(messages: Messages, function: Callable[[], Result]) -> tuple[Result, int]:
    result = messages.around(function)
    gc.collect()
    if torch := sys.modules.get("torch"):
        torch.cuda.empty_cache()
    return result, psutil.Process().memory_info().rss
