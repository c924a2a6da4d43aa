"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.readability.stages import medreadme, models, ratings, readmepp, scores
from glotforge.tasks.readability.tables import TABLES

TASK = Task(
    "readability",
    (
        ratings.ratings,
        models.readability_model,
        readmepp.readability_metrics,
        readmepp.readability_transfer_metrics,
        medreadme.medreadme_metrics,
        medreadme.readability_llm_metrics,
        scores.readability_scores,
    ),
    TABLES,
    sections=("readability", "ratings"),
)
