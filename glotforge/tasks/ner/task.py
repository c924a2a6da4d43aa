"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.ner.stages import models, projections, source, transfer, transfer_training
from glotforge.tasks.ner.tables import TABLES

TASK = Task("ner", [source, projections, models, transfer_training, transfer], TABLES, sections=("ner",))
