"""The assets of the task `corpus`."""

from assets.factory import table_asset
from glotforge.tasks.corpus.stages import books, review, translation, wikis

dumps = table_asset(wikis.dumps)
narratives = table_asset(wikis.narratives)
segmented_narratives = table_asset(wikis.segmented_narratives)
stories = table_asset(wikis.stories)
works = table_asset(wikis.works)
corpus_statistics = table_asset(wikis.corpus_statistics)
translations = table_asset(translation.translations)
corpus_translations = table_asset(translation.corpus_translations)
code_switched_stories = table_asset(translation.code_switched_stories)
book_passages = table_asset(books.book_passages)
review_sample = table_asset(review.review_sample)
review_verdicts = table_asset(review.review_verdicts)
