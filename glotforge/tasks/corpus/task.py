"""The corpus's stages, tables and report sections."""

from glotforge.build.task import Task
from glotforge.tasks.corpus.stages import books, review, translation, wikis
from glotforge.tasks.corpus.tables import TABLES

TASK = Task(
    "corpus",
    (
        wikis.dumps,
        wikis.narratives,
        wikis.segmented_narratives,
        wikis.stories,
        wikis.works,
        wikis.corpus_statistics,
        translation.translations,
        translation.code_switched_stories,
        books.book_passages,
        review.review_sample,
        review.review_verdicts,
    ),
    TABLES,
    sections=("multiso", "corpus"),
)
