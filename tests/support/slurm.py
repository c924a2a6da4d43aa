"""A real Slurm on loopback, with two nodes of one core. Jobs in `low` give way to those in `high`."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PROGRAMS = ("munged", "slurmctld", "slurmd", "sbatch")
SETTINGS = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser=root
AuthInfo=socket={folder}/munge.sock
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
MpiDefault=none
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=a NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]} CPUs=1 RealMemory=4000
NodeName=b NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]} CPUs=1 RealMemory=4000
PartitionName=low Nodes=a,b Default=YES State=UP PriorityTier=1
PartitionName=high Nodes=a,b State=UP PriorityTier=2 PreemptMode=OFF
"""


def is_available():
    return os.geteuid() == 0 and all(map(shutil.which, PROGRAMS))


def slurm(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def wait_until(condition):
    """The bound only keeps a broken cluster from hanging the tests."""
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.2)
    raise TimeoutError("Slurm never got there")


@contextmanager
def cluster():
    """Slurm's commands reach it while the block lasts."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # A socket's path must be short.
        with ExitStack() as taken:
            ports = [
                taken.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in "cab"
            ]
        host = socket.gethostname().partition(".")[0]
        (folder / "slurm.conf").write_text(SETTINGS.format(host=host, ports=ports, folder=folder))
        (folder / "key").write_bytes(os.urandom(128))
        (folder / "key").chmod(0o600)
        os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
        stack.callback(os.environ.pop, "SLURM_CONF")

        def start(*command):
            output = stack.enter_context((folder / f"{command[0]}.log").open("a"))
            daemon = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output))
            stack.callback(daemon.terminate)

        files = {"socket": "munge.sock", "key-file": "key", "pid-file": "munge.pid", "seed-file": "seed"}
        start("munged", "-F", "--force", *(f"--{option}={folder / name}" for option, name in files.items()))
        wait_until((folder / "munge.sock").exists)
        start("slurmctld", "-D")
        for node in "ab":
            start("slurmd", "-D", "-N", node)
        wait_until(lambda: slurm("sinfo", "-h", "-p", "low", "-o", "%D %t") == "2 idle")
        stack.callback(slurm, "scancel", "--user=root")
        yield
