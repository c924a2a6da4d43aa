"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.readability.stages import (
    jargon,
    llms,
    medreadme,
    models,
    predictions,
    ratings,
    readmepp,
    scores,
    transfer,
)
from glotforge.tasks.readability.tables import TABLES

TASK = Task(
    "readability",
    [ratings, models, predictions, readmepp, transfer, jargon, medreadme, llms, scores],
    TABLES,
    sections=("readability", "ratings"),
)
