"""Picks the engine that was asked for, or the pool where Spark cannot run."""

from typing import Literal

from glotforge.engines.base import Engine
from glotforge.engines.java import java_problem
from glotforge.engines.pool import PoolEngine
from glotforge.engines.settings import SparkSettings
from glotforge.engines.spark import SparkEngine
from glotforge.errors import ConfigError
from glotforge.progress import notice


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
