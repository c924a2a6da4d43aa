"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.projection import stages
from glotforge.tasks.projection.tables import TABLES

TASK = Task("projection", [stages], TABLES, sections=("projection",))
