"""Executors build partitions, here or on Slurm. Engines map a function over a dump, in a pool or on Spark."""

from glotforge.executors.base import Engine
from glotforge.executors.choice import open_engine

__all__ = ["Engine", "open_engine"]
