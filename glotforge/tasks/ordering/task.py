"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.ordering.stages import evaluation, llms, puzzles, training
from glotforge.tasks.ordering.tables import TABLES

TASK = Task("ordering", [puzzles, training, evaluation, llms], TABLES, sections=("ordering",))
