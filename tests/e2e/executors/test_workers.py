"""Real worker processes. Functions are nested, so that they are sent whole."""

import logging
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from glotforge.config.compute import OCCUPATIONS
from glotforge.executors.base import EngineError
from glotforge.executors.calls import Call, Cancelled, Watcher
from glotforge.executors.capacity import Capacity
from glotforge.executors.workers import LocalExecutor


def executor_with(folder, gpus=()):
    return LocalExecutor(Capacity(3, dict.fromkeys(OCCUPATIONS, 2), threads=3, gpus=gpus), folder)


def test_a_worker_is_reused_has_its_threads_and_sends_its_log_back(tmp_path):
    def work():
        logging.getLogger("glotforge").warning("50% of Łódź\nis missing")
        return os.getpid(), os.environ["OMP_NUM_THREADS"]

    heard = []
    with executor_with(tmp_path) as executor:
        first, second = (
            executor.call(Call("x", "core", work), Watcher(lambda *m: heard.append(m))) for _ in "12"
        )

    assert first == second and first[0] != os.getpid() and first[1] == "3"
    assert heard == [(logging.WARNING, "50% of Łódź\nis missing")] * 2
    assert not psutil.pid_exists(first[0])


def test_each_gpu_has_one_call_even_across_runs_and_other_work_sees_none(tmp_path):
    def meet():
        (tmp_path / f"{os.getpid()}.here").touch()
        for _ in range(2400):
            if len(list(tmp_path.glob("*.here"))) == 3:
                return os.environ["CUDA_VISIBLE_DEVICES"]
            time.sleep(0.05)
        raise TimeoutError("the others never came")

    gpus = ("4", "7")
    with (
        executor_with(tmp_path, gpus) as one,
        executor_with(tmp_path, gpus) as other,
        ThreadPoolExecutor() as pool,
    ):
        calls = [(one, "device"), (other, "device"), (one, "core")]
        seen = list(pool.map(lambda pair: pair[0].call(Call("x", pair[1], meet), Watcher()), calls))

    assert (sorted(seen[:2]), seen[2]) == (["4", "7"], "")


def test_a_worker_that_is_killed_fails_its_call_alone(tmp_path):
    with executor_with(tmp_path) as executor:
        with pytest.raises(EngineError, match="ended with status -9"):
            executor.call(Call("x", "core", lambda: os.kill(os.getpid(), signal.SIGKILL)), Watcher())

        idle = psutil.Process(executor.call(Call("x", "core", os.getpid), Watcher()))
        idle.kill()
        psutil.wait_procs([idle])
        assert executor.call(Call("x", "core", lambda: 7), Watcher()) == 7


def test_cancelling_ends_the_process(tmp_path):
    def sleep():
        (tmp_path / "draft").write_text(str(os.getpid()))
        (tmp_path / "draft").rename(tmp_path / "pid")
        time.sleep(600)

    with executor_with(tmp_path) as executor, pytest.raises(Cancelled):
        executor.call(Call("x", "core", sleep), Watcher(is_cancelled=(tmp_path / "pid").exists))

    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
