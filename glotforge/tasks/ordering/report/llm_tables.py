"""The report's tables of language models as orderers, beside MultiSO's GPT-3.5 and GPT-4."""

from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, trials_of
from glotforge.stats.tables import NOT_PUBLISHED, Cell, Missing, Rows, Score, scores_of, table
from glotforge.tasks.ordering.llm import MEMORY_PREFIX
from glotforge.tasks.ordering.published import BOOKS, published_cells, published_columns
from glotforge.tasks.ordering.puzzles import book_form

_GPTS = ("GPT-3.5", "GPT-4")
_NONE_RECALLED = Missing("none recalled")
# Section 4.3. Every story that was recalled came from Books; GPT-3.5's were not ordered.
_PUBLISHED_MEMORY: list[list[Cell]] = [
    ["GPT-3.5, published", "en", 50, 0, Score(0, 1), _NONE_RECALLED, _NONE_RECALLED],
    ["GPT-3.5, published", "books-en", 50, 3, Score(6, 1), NOT_PUBLISHED, NOT_PUBLISHED],
    ["GPT-4, published", "en", 50, 0, Score(0, 1), _NONE_RECALLED, _NONE_RECALLED],
    ["GPT-4, published", "books-en", 50, 14, Score(28, 1), "close to 0", Score(0, 1)],
]


@table("llm-ordering", "llm_ordering_metrics")
def llm_ordering_table(results: list[Row]) -> Rows:
    """Zero-shot ordering, stratified by story length. An answer in which a sentence cannot be found is a
    parse error, and is scored as a random order. A story with no answer has a τ of 0 and is no match.
    MultiSO's stories and prompt were not released.
    """
    yield (
        "Model",
        "Test set",
        "Stories",
        "τ",
        "PMR",
        "Parse errors, %",
        "No answer",
        *published_columns(_GPTS),
    )
    for model, test_set, found in _whole_sets(results):
        if not test_set.startswith(MEMORY_PREFIX):
            scores = scores_of(found, "tau", "pmr", "parse_error_rate")
            unanswered = int(found["unanswered"]["value"]) if "unanswered" in found else 0
            published = published_cells(BOOKS.get(book_form(test_set) or "", test_set), _GPTS)
            yield model, test_set, found["tau"]["count"], *scores, unanswered, *published


@table("memory-test", "llm_ordering_metrics")
def memory_table(results: list[Row]) -> Rows:
    """Given five sentences, a model recalls a text if it writes the next five in order. It is then asked to
    order the texts that it recalled.
    """
    yield "Model", "Texts", "Answered", "Recalled", "Recalled, %", "τ on those", "PMR on those"
    tests = [trial for trial in _whole_sets(results) if trial[1].startswith(MEMORY_PREFIX)]
    for model, test_set, found in tests:
        counts = found["recall_rate"]["count"], found["tau"]["count"] if "tau" in found else 0
        scores = scores_of(found, "recall_rate", "tau", "pmr", absent=_NONE_RECALLED)
        yield model, test_set.removeprefix(MEMORY_PREFIX), *counts, *scores
    if tests:
        yield from _PUBLISHED_MEMORY


def _whole_sets(results: list[Row]) -> list[tuple[str, str, dict[str, Row]]]:
    return [(trial["experiment"], trial["test_set"], trial["scores"][WHOLE]) for trial in trials_of(results)]
