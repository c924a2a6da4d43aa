"""Picks the engine that was asked for, or the pool where Spark cannot run."""

import os
import re
import subprocess
from pathlib import Path
from typing import Literal

from glotforge.config.settings import Settings
from glotforge.config.spark import SparkSettings
from glotforge.executors.base import Engine
from glotforge.executors.pool import PoolEngine
from glotforge.executors.spark import SparkEngine
from glotforge.util.errors import ConfigError
from glotforge.util.progress import notice

OLDEST_JAVA, NEWEST_JAVA = 17, 25  # Spark 4.2 and earlier crash on Java 26.


def open_engine(name: Literal["local", "spark"], settings: SparkSettings | None = None) -> Engine:
    """An engine that starts at its first work. Close it, or use it in a `with` block."""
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

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._engine: Engine | None = None

    def get(self) -> Engine:
        """The run's one engine."""
        self._engine = self._engine or open_engine(self._settings.ingest.engine, self._settings.spark)
        return self._engine

    def close(self) -> None:
        """Stop the engine if it started."""
        if self._engine:
            self._engine.close()
