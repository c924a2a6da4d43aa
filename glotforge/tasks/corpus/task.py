"""What this task adds to the benchmark."""

from glotforge.build.task import Task
from glotforge.tasks.corpus.stages import books, review, translation, wikis
from glotforge.tasks.corpus.tables import TABLES

TASK = Task("corpus", [wikis, translation, books, review], TABLES, sections=("multiso", "corpus"))
