"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.readability.stages import medreadme, models, ratings, readmepp, scores
from glotforge.tasks.readability.tables import TABLES

TASK = Task(
    "readability", [ratings, models, readmepp, medreadme, scores], TABLES, sections=("readability", "ratings")
)
