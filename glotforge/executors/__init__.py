"""Runs one function over many tasks, in a process pool or on Spark, with the same results."""

from glotforge.executors.base import Engine
from glotforge.executors.choice import open_engine

__all__ = ["Engine", "open_engine"]
