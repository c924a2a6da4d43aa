"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.ordering.stages import evaluation, llms, puzzles, training
from glotforge.tasks.ordering.tables import TABLES

TASK = Task(
    "ordering",
    (
        puzzles.ordering_puzzles,
        training.ordering_model,
        evaluation.ordering_predictions,
        evaluation.ordering_metrics,
        llms.llm_answers,
        llms.llm_ordering_metrics,
    ),
    TABLES,
    sections=("ordering",),
)
