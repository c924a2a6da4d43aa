"""A real Slurm with two nodes, on loopback."""

import logging
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from glotforge.config.compute import ComputeSettings
from glotforge.executors import choice
from glotforge.executors import slurm as executor_module
from glotforge.executors.base import EngineError
from glotforge.executors.calls import Call, Watcher
from glotforge.lake import locks
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import ConfigError
from tests.support.processes import Command
from tests.support.slurm import cluster, is_available, slurm, wait_until
from tests.support.stored import answers_of, hash_as_then, stored_workspace
from tests.support.workspaces import configure

pytestmark = pytest.mark.usefixtures("real_workers")


@pytest.fixture(scope="module")
def nodes():
    if not is_available():
        pytest.skip("Slurm's daemons are not installed, or the tests do not run as root")
    with cluster():
        yield


def executor_with(folder, **slurm_settings):
    return choice.open_executor(ComputeSettings(slurm=slurm_settings), folder / "copié 1")


def test_a_run_on_the_cluster_has_the_rows_of_a_local_one(nodes, tmp_path):
    stored = stored_workspace(tmp_path)
    shutil.rmtree(stored.lake_folder)
    configure(stored.root, {"compute.slurm": {"core": {"memory_gb": 1}, "spark": {"memory_gb": 1}}})

    process = Command("run", "-w", stored.root, "--select", "narratives")

    assert process.wait() == 0, process.lines
    on_slurm = {line.partition(":")[0] for line in process.lines if ": Slurm job " in line}
    assert on_slurm == {"narratives[de]", "narratives[en]"}  # Downloads stay where the network is.
    for partition in (PartitionId("narratives", code) for code in ("de", "en")):
        then = answers_of(stored)["partitions"][str(partition)]["content_hash"]
        assert hash_as_then(stored.lake, partition) == then


def test_jobs_run_on_both_nodes_with_their_own_resources_and_logs(nodes, tmp_path):
    def meet():
        node = os.environ["SLURMD_NODENAME"]
        logging.getLogger("glotforge").warning("on %s", node)
        (tmp_path / f"{node}.here").touch()
        while len(list(tmp_path.glob("*.here"))) < 2:
            time.sleep(0.1)
        return os.environ["SLURM_MEM_PER_NODE"], os.environ["GREETING"]

    heard, settings = [], {"memory_gb": 1, "device": {"memory_gb": 2}, "setup": ["export GREETING=hello"]}
    watcher = Watcher(lambda _level, message: heard.append(message))
    with executor_with(tmp_path, **settings) as executor, ThreadPoolExecutor() as pool:
        results = list(
            pool.map(lambda kind: executor.call(Call("x", kind, meet), watcher), ["core", "device"])
        )

    assert results == [("1024", "hello"), ("2048", "hello")]
    assert {"on a", "on b"} <= set(heard)


def test_a_job_that_is_preempted_starts_again_and_finds_what_it_saved(nodes, tmp_path):
    def resume():
        if (tmp_path / "saved").exists():
            return os.environ["SLURM_RESTART_COUNT"]
        (tmp_path / "saved").touch()
        return time.sleep(600)

    with executor_with(tmp_path) as executor, ThreadPoolExecutor() as pool:
        result = pool.submit(executor.call, Call("victim", "core", resume), Watcher())
        wait_until((tmp_path / "saved").exists)
        slurm("sbatch", "--wait", "--partition=high", "--nodes=2", "--output=/dev/null", "--wrap=true")
        job = slurm("squeue", "-h", "--name=victim", "-o", "%i")
        slurm("scontrol", "update", f"JobId={job}", "StartTime=now")  # Slurm would hold it for two minutes.

        assert result.result() == "1"


def test_ctrl_c_cancels_the_jobs(nodes, tmp_path):
    stored = configure(stored_workspace(tmp_path).root, {"compute.slurm": {"local": []}})

    with locks.between_builds(stored.lake_folder):  # Holds the jobs back.
        process = Command("run", "-w", stored.root, "--select", "dumps", "--force")
        wait_until(lambda: slurm("squeue", "-h", "-o", "%T").split() == ["RUNNING"] * 2)
        process.send(signal.SIGINT)

        assert process.wait() == 130
        wait_until(lambda: not slurm("squeue", "-h"))


def test_a_job_that_dies_or_is_refused_says_why(nodes, tmp_path, monkeypatch):
    monkeypatch.setattr(executor_module, "SECONDS_BETWEEN_QUESTIONS", 1)
    monkeypatch.setattr(executor_module, "SECONDS_FOR_A_RESULT", 1)
    with executor_with(tmp_path, device={"partition": "absent"}) as executor:
        with pytest.raises(EngineError, match=r"ended as FAILED\. .*log\.out ends with: .*Killed"):
            executor.call(Call("x", "core", lambda: os.kill(os.getpid(), signal.SIGKILL)), Watcher())
        with pytest.raises(EngineError, match=r"refused the job .*nvalid partition.*compute\.slurm\.device"):
            executor.call(Call("x", "device", int), Watcher())


def test_without_slurm_the_settings_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(ConfigError, match="sbatch is not on the PATH"):
        executor_with(tmp_path)
