"""Picks the executor and the engine that were asked for, or the pool where Spark cannot run."""

import os
import re
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from filelock import FileLock

from glotforge.config.compute import ComputeSettings
from glotforge.config.settings import Settings
from glotforge.config.spark import SparkSettings
from glotforge.executors.base import Engine
from glotforge.util.errors import ConfigError
from glotforge.util.progress import notice

if TYPE_CHECKING:
    from glotforge.executors.calls import Executor

OLDEST_JAVA, NEWEST_JAVA = 17, 25  # Spark 4.2 and earlier crash on Java 26.


def open_engine(name: Literal["local", "spark"], settings: SparkSettings | None = None) -> Engine:
    """An engine that starts at its first work. Close it, or use it in a `with` block."""
    from glotforge.executors.pool import PoolEngine  # `status` needs neither.
    from glotforge.executors.spark import SparkEngine

    settings = settings or SparkSettings()
    if name == "local":
        return PoolEngine(settings.local_workers)
    if name != "spark":
        raise ConfigError(f"There is no engine called {name!r}. Choose local or spark.")
    problem = java_problem()
    if problem is None:
        return SparkEngine(settings)
    if settings.master:
        raise ConfigError(
            f"spark.master is set, but {problem}. Put Java 21 in JAVA_HOME, or remove spark.master."
        )
    notice(f"Spark cannot start: {problem}. The same job runs in a process pool, with the same results.")
    return PoolEngine(settings.local_workers)


def java_problem() -> str | None:
    """Why the Java that Spark would pick cannot serve, or None if it can."""
    home = os.environ.get("JAVA_HOME")
    java = str(Path(home, "bin", "java")) if home else "java"
    missing = f"there is no working Java {f'in JAVA_HOME ({home})' if home else 'on the PATH'}"
    try:
        # Running it is the only test: macOS has a `java` command even when it has no Java.
        answer = subprocess.run([java, "-version"], capture_output=True, text=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return missing
    version = re.search(r'version "(?:1\.)?(\d+)', answer.stderr)
    if version and not OLDEST_JAVA <= int(version[1]) <= NEWEST_JAVA:
        return f"Java is version {version[1]} and Spark needs {OLDEST_JAVA} to {NEWEST_JAVA}"
    return None


class LazyEngine:
    """Chooses the engine only when there is work for it, so that other stages never speak of Java."""

    def __init__(self, settings: Settings, cluster_lock: Path | None = None) -> None:
        self._settings, self._cluster_lock = settings, cluster_lock
        self._engine: Engine | None = None
        self._held = ExitStack()

    @property
    def is_shared(self) -> bool:
        """One application takes a whole Spark cluster, so partitions take turns at it."""
        return self._settings.spark.is_cluster

    def get(self) -> Engine:
        """The process's one engine."""
        if self._engine is None:
            if self.is_shared and self._cluster_lock:
                self._held.enter_context(FileLock(self._cluster_lock))
            self._engine = self._held.enter_context(
                open_engine(self._settings.ingest.engine, self._settings.spark)
            )
        return self._engine

    def close(self) -> None:
        """Stop the engine if it started."""
        self._engine = None
        self._held.close()


def open_executor(settings: ComputeSettings, cache_folder: Path) -> "Executor":
    """What builds partitions. Use it in a `with` block."""
    from glotforge.executors.capacity import Machine, capacity_of
    from glotforge.executors.workers import LocalExecutor

    local = LocalExecutor(capacity_of(settings, Machine.here()), cache_folder / "gpus")
    if settings.slurm is None:
        return local
    from glotforge.executors.slurm import SlurmExecutor

    return SlurmExecutor(settings.slurm, settings.threads, cache_folder / "slurm", local)
