"""The report's tables of language models as orderers, beside MultiSO's GPT-3.5 and GPT-4."""

from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE
from glotforge.stats.tables import Cell, Score, Table
from glotforge.stats.trials import trials_of
from glotforge.tasks.ordering.llm import MEMORY_PREFIX
from glotforge.tasks.ordering.published import published_cells, published_columns

_GPTS = ("GPT-3.5", "GPT-4")
_BOOKS = {"books-en": "EN-Books", "books-cs": "CSB", "books-cs-mt": "CSB-MT"}
# Section 4.3. Every story that was recalled came from Books; GPT-3.5's were not ordered.
_PUBLISHED_MEMORY: list[list[Cell]] = [
    ["GPT-3.5, published", "en", 50, 0, Score(0, 1), None, None],
    ["GPT-3.5, published", "books-en", 50, 3, Score(6, 1), None, None],
    ["GPT-4, published", "en", 50, 0, Score(0, 1), None, None],
    ["GPT-4, published", "books-en", 50, 14, Score(28, 1), "close to 0", Score(0, 1)],
]


def llm_ordering_table(results: list[Row]) -> Table:
    """One row for each model and test set."""
    rows: list[list[Cell]] = [
        [
            model,
            test_set,
            found["tau"]["count"],
            Score.of(found["tau"]),
            Score.of(found["pmr"], 1),
            Score.of(found["parse_error_rate"], 1),
            int(found["unanswered"]["value"]) if "unanswered" in found else 0,
            *published_cells(_BOOKS.get(test_set, test_set), _GPTS),
        ]
        for model, test_set, found in _whole_sets(results)
        if not test_set.startswith(MEMORY_PREFIX)
    ]
    return Table(
        "llm-ordering",
        "Zero-shot ordering, stratified by story length. An answer in which a sentence cannot be found is a "
        "parse error, and is scored as a random order. A story with no answer has a τ of 0 and is no match. "
        "MultiSO's stories and prompt were not released.",
        [
            *("Model", "Test set", "Stories", "τ", "PMR", "Parse errors, %", "No answer"),
            *published_columns(_GPTS),
        ],
        rows,
    )


def llm_contrast_table(results: list[Row]) -> Table:
    """Each switched set against the same stories in English, and machine against human translations."""
    found = {(row["experiment"], row["test_set"], row["subset"], row["metric"]): row for row in results}
    return Table(
        "llm-contrasts",
        "What a model gains on a set over its control, which has the same stories and shuffles.",
        ["Model", "Test set", "Control", "τ gain", "p", "PMR gain"],
        [
            [
                model,
                test_set,
                subset.partition("=")[2],
                Score.of(row),
                Score.of(found[model, test_set, subset, "tau_p"]),
                Score.of(found[model, test_set, subset, "pmr_gain"], 1),
            ]
            for (model, test_set, subset, metric), row in found.items()
            if metric == "tau_gain"
        ],
    )


def memory_table(results: list[Row]) -> Table:
    """Recall for each model and kind of text, and its ordering of what it recalled."""
    rows: list[list[Cell]] = [
        [
            model,
            test_set.removeprefix(MEMORY_PREFIX),
            found["recall_rate"]["count"],
            found["tau"]["count"] if "tau" in found else 0,
            Score.of(found["recall_rate"], 1),
            Score.of(found.get("tau")),
            Score.of(found.get("pmr"), 1),
        ]
        for model, test_set, found in _whole_sets(results)
        if test_set.startswith(MEMORY_PREFIX)
    ]
    return Table(
        "memory-test",
        "Given five sentences, a model recalls a text if it writes the next five in order. It is then asked "
        "to order the texts that it recalled.",
        ["Model", "Texts", "Answered", "Recalled", "Recalled, %", "τ on those", "PMR on those"],
        [*rows, *_PUBLISHED_MEMORY] if rows else [],
    )


def _whole_sets(results: list[Row]) -> list[tuple[str, str, dict[str, Row]]]:
    return [(trial["experiment"], trial["test_set"], trial["scores"][WHOLE]) for trial in trials_of(results)]
