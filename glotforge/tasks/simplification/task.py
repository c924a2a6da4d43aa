"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.simplification.stages import metrics, models, predictions
from glotforge.tasks.simplification.tables import TABLES

TASK = Task("simplification", [models, predictions, metrics], TABLES, sections=("simplification",))
