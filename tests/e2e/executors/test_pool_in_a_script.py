"""The pool in a user's script, which has no `if __name__ == "__main__"` guard."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

START = """
import signal, time
from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
engine = open_engine("local", SparkSettings(workers=2))
"""
BUSY = """
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with engine:
        workers = set()
        while len(workers) < 2:
            workers.update(engine.map(eval, ["__import__('os').getpid()"] * 8))
        print(flush=True)
        list(engine.map(time.sleep, [3600] * 8))
except KeyboardInterrupt:
    pass
"""


def test_a_script_need_not_close_and_may_run_in_a_folder_of_python_files(tmp_path):
    script, folder = tmp_path / "script.py", tmp_path / "user"
    script.write_text(START + "print(sum(engine.map(abs, range(10))))")
    folder.mkdir()
    (folder / "signal.py").write_text("raise SystemExit('the wrong module')")

    done = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True, timeout=120)

    assert (done.stdout, done.stderr) == ("45\n", "")


@pytest.mark.parametrize("is_killed", [True, False], ids=["kill -9", "Ctrl-C"])
def test_busy_workers_end_with_their_parent(is_killed):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", START + BUSY], process_group=0, **pipes) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        if is_killed:
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        _, errors = parent.communicate(timeout=60)  # The children hold these pipes open while they live.

    assert len(children) >= 2
    assert parent.returncode == (-9 if is_killed else 0)
    assert b"Traceback" not in errors
