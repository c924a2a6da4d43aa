"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.ner.stages import models, projections, source, transfer
from glotforge.tasks.ner.tables import TABLES

TASK = Task(
    "ner",
    (
        source.ner_source,
        projections.ner_silver,
        projections.ner_projections,
        models.ner_model,
        models.ner_metrics,
        transfer.ner_transfer,
    ),
    TABLES,
    sections=("ner",),
)
