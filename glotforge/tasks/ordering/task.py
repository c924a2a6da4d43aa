"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.ordering.stages import llms, models
from glotforge.tasks.ordering.tables import TABLES

TASK = Task(
    "ordering",
    (
        models.ordering_puzzles,
        models.ordering_model,
        models.ordering_predictions,
        models.ordering_metrics,
        llms.llm_answers,
        llms.llm_ordering_metrics,
    ),
    TABLES,
    sections=("ordering",),
)
