"""Workers can import only installed code, so tasks here are expressions for `eval`."""

import itertools
import os
from pathlib import Path

import psutil
import pytest

import glotforge
from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.executors.base import EngineError
from glotforge.util.errors import InputError

PID = "__import__('os').getpid()"


@pytest.fixture(scope="module")
def pool():
    with open_engine("local", SparkSettings(workers=2)) as engine:
        list(engine.map(abs, range(10)))
        yield engine


def test_results_keep_the_order_of_their_tasks(pool):
    tasks = [
        f"__import__('time').sleep({0.05 if n % 3 == 0 else 0}) or print('noise') or {n}" for n in range(12)
    ]

    assert list(pool.map(eval, tasks)) == list(range(12))


def test_only_a_few_tasks_are_read_ahead(pool):
    endless = itertools.count()

    assert list(itertools.islice(pool.map(abs, endless), 3)) == [0, 1, 2]
    assert next(endless) < 12


def test_a_users_error_arrives_as_itself_after_the_results_before_it(pool):
    fail = "exec('from glotforge.util.errors import InputError; raise InputError(\"a.xml is empty.\")')"
    results = pool.map(eval, ["1", fail, "3"])

    assert next(results) == 1
    with pytest.raises(InputError, match=r"^a\.xml is empty\.$"):
        next(results)


def test_a_bug_arrives_with_its_trace(pool):
    with pytest.raises(ZeroDivisionError) as raised:
        list(pool.map(eval, ["1 / 0"]))

    assert 'File "<string>", line 1' in str(raised.value.__cause__)


def test_a_dead_worker_fails_its_job_and_not_the_next(pool):
    with pytest.raises(EngineError, match="ended with status 9"):
        list(pool.map(eval, ["__import__('os')._exit(9)"]))

    assert list(pool.map(abs, range(8))) == list(range(8))


def test_small_jobs_stay_in_this_process_and_close_ends_the_workers():
    with open_engine("local", SparkSettings(workers=2)) as engine:
        assert set(engine.map(eval, [PID] * 2)) == {os.getpid()}
        workers = set(engine.map(eval, [f"__import__('time').sleep(0.1) or {PID}"] * 20))

    assert len(workers) == 2
    assert not any(map(psutil.pid_exists, workers))


def test_workers_do_not_see_the_users_folder(tmp_path, monkeypatch):
    (tmp_path / "glotforge").mkdir()
    (tmp_path / "glotforge/__init__.py").write_text("raise SystemExit('the wrong glotforge')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([".", str(tmp_path)]))

    with open_engine("local", SparkSettings(workers=2)) as engine:
        answers = engine.map(eval, ["__import__('sys').path, __import__('glotforge').__file__"] * 8)
        import_path, package = next(answers)
        assert Path(package).samefile(glotforge.__file__)

    assert tmp_path not in [Path(entry).resolve() for entry in import_path]


def test_closing_waits_neither_for_tasks_under_way_nor_for_large_ones_that_are_queued():
    with open_engine("local", SparkSettings(workers=2)) as engine:
        results = engine.map(eval, [PID] + ["__import__('time').sleep(3600) #" + "x" * 500_000] * 9)
        worker = next(results)
        results.close()

    assert not psutil.pid_exists(worker)
