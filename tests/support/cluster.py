"""A real Spark standalone master and its workers, on loopback."""

import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyspark

from glotforge.config.spark import SparkSettings

LOOPBACK = "127.0.0.1"
SPARK_HOME = Path(pyspark.__file__).parent
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
SECONDS_TO_START = 180


class Cluster:
    """Each daemon leads a process group, which its executors share."""

    def __init__(self, folder: Path):
        self._folder = folder
        self._daemons: dict[str, subprocess.Popen] = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in list(self._daemons):
            self.kill(name)

    def start_master(self):
        self._start("master", "master.Master")
        self.url = self._wait_for("master", r"Starting Spark master at (spark://\S+)")[1]

    def start_worker(self, name):
        work = self._folder / name
        self._start(name, "worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", work, self.url)

    def settings(self, **changes):
        options = {
            "spark.driver.host": LOOPBACK,
            "spark.driver.bindAddress": LOOPBACK,
            "spark.executor.memory": "512m",
            "spark.driver.extraJavaOptions": QUICK_JVM,
            "spark.executor.extraJavaOptions": QUICK_JVM,
        }
        return SparkSettings(master=self.url, options=options, **changes)

    def pids(self, name) -> set[int]:
        """The daemon and all that it has started."""
        daemon = psutil.Process(self._daemons[name].pid)
        return {daemon.pid, *(child.pid for child in daemon.children(recursive=True))}

    def kill(self, name):
        """As if its machine had lost power."""
        pids = self.pids(name)
        daemon = self._daemons.pop(name)
        os.killpg(daemon.pid, signal.SIGKILL)
        for pid in pids:  # Python workers have a group of their own.
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        daemon.wait()

    def _start(self, name, main_class, *arguments):
        environment = os.environ | {
            "SPARK_HOME": str(SPARK_HOME),
            "SPARK_LOCAL_IP": LOOPBACK,
            "SPARK_LOCAL_DIRS": str(self._folder),
            "SPARK_DAEMON_JAVA_OPTS": f"{QUICK_JVM} -Dspark.master.rest.enabled=false",
        }
        command = [SPARK_HOME / "bin/spark-class", f"org.apache.spark.deploy.{main_class}"]
        command += ["--host", LOOPBACK, "--port", "0", "--webui-port", "0", *arguments]
        with (self._folder / f"{name}.log").open("wb") as log:
            self._daemons[name] = subprocess.Popen(
                command, cwd=self._folder, env=environment, stdout=log, stderr=log, start_new_session=True
            )

    def _wait_for(self, name, pattern):
        deadline = time.monotonic() + SECONDS_TO_START
        while not (found := re.search(pattern, log := (self._folder / f"{name}.log").read_text())):
            assert self._daemons[name].poll() is None and time.monotonic() < deadline, log
            time.sleep(0.1)
        return found
