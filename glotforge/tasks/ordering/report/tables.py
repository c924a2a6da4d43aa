"""The tables of the ordering section. A trial is an entry of `trials_of`, with its model's row as `model`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from glotforge.config.names import CODE_SWITCHED, CONTROL
from glotforge.config.ordering import BASELINES, WHOLE_WIKI
from glotforge.stats.tables import Cell, Rows, Table, scores_of, table
from glotforge.tasks.corpus.leaks import SEEN_IN_TRAINING, SEEN_IN_VALIDATION, UNKNOWN
from glotforge.tasks.ordering.evaluation import UNKNOWN_WORKS, UNSEEN_WORKS
from glotforge.tasks.ordering.published import FIGURES, SYSTEMS, TABLE_3, published_cells, published_columns
from glotforge.tasks.ordering.puzzles import book_form

Trial = dict[str, Any]

# The column of MultiSO's Table 4 for each form of a collection of books.
BOOKS = {"en": "EN-Books", "cs": "CSB", "cs-matched": "CSB", "cs-mt": "CSB-MT"}
# For each table: its heading, its caption, and the published systems to stand beside it.
TASKS = {
    "task-a": ("Task A: monolingual", "Tested on a language that the model trained on.", ("mBERT", "BERT")),
    "task-b": (
        "Task B: cross-lingual transfer",
        f"Tested on a language that the model never trained on. A set ending in {WHOLE_WIKI} has every story "
        "of that wiki, less the works that the model has seen in another language.",
        ("mBERT",),
    ),
    "task-c": (
        "Task C: code-switching",
        "Code-switched stories are machine-translated. Their control is the same stories in English, "
        "with the same shuffles.",
        ("mBERT", "BERT"),
    ),
    "books": (
        "Books",
        "Aligned passages that no model trains on: in English (en), code-switched from human translations "
        "(cs), and by machine (cs-mt). cs-matched is human text in the very languages of cs-mt. "
        "The published figures are for OPUS Books, whichever collection stands beside them.",
        ("mBERT",),
    ),
    "baselines": ("Baselines", "Systems that learn nothing.", ()),
}


def tasks(trials: list[Trial]) -> Iterator[tuple[str, Table]]:
    """A table for each of MultiSO's tasks, with its published figures beside ours."""
    for task, (heading, caption, systems) in TASKS.items():
        columns = ["Experiment", *(["Trained on"] if systems else []), "Test set", "Stories"]
        columns += ["Of unknown works", "τ", "PMR", "Plain τ", "Plain PMR", *published_columns(systems)]
        rows = [row for trial in trials if _task_of(trial) == task for row in _rows(trial, systems)]
        yield heading, Table(f"ordering-{task}", caption, columns, rows)


def unknown_works(trial: Trial) -> int:
    """How many of the stories scored could not be checked against all that the model saw."""
    return trial["scores"][UNKNOWN_WORKS]["tau"]["count"] if UNKNOWN_WORKS in trial["scores"] else 0


@table("ordering-left-out")
def left_out(drops: list[dict[str, Any]]) -> Rows:
    """Test stories that are in none of that experiment's figures."""
    reasons = {
        SEEN_IN_TRAINING: "Work seen in training",
        SEEN_IN_VALIDATION: "Work seen in validation",
        UNKNOWN: "Work unknown",
        "over_cap": "Over the cap",
    }
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for drop in drops:
        counts[drop["experiment"], drop["test_set"]][drop["reason"]] = drop["count"]
    yield "Experiment", "Test set", *reasons.values()
    for names, of_set in counts.items():
        yield *names, *(of_set[reason] for reason in reasons)


@table("ordering-paired-tests")
def paired_tests(trials: list[Trial]) -> Rows:
    """Differences in the stratified scores, on the same stories. Each p is two-sided, from swapping the two
    results of each story at random, and is not corrected for the number of tests.
    """
    yield "Experiment", "Test set", "Against", "Stories", "Gain in τ", "p for τ", "Gain in PMR", "p for PMR"
    for trial in trials:
        for subset, found in trial["scores"].items():
            if subset.startswith("against="):
                gains = scores_of(found, tau_gain=3, tau_p=4, pmr_gain=1, pmr_p=4)
                stories = found["tau_gain"]["count"]
                yield trial["experiment"], trial["test_set"], _opponent(subset), stories, *gains


@table("ordering-by-length")
def by_length(trials: list[Trial]) -> Rows:
    """metrics.json has these for every experiment."""
    yield "Test set", "Sentences", "Stories", "τ", "PMR"
    for trial in trials:
        for length, _ in trial["tau_by_length"]:
            found = trial["scores"][f"length={length}"]
            yield trial["test_set"], length, found["tau"]["count"], *scores_of(found, tau=3, pmr=1)


def published() -> Table:
    """Every figure of MultiSO's Tables 3 and 4."""
    rows = [[name, *published_cells(name, SYSTEMS)] for name in FIGURES]
    caption = "Published by Salle and Malmasi (2024). None was measured here."
    return Table("ordering-published", caption, ["Test set", *published_columns(SYSTEMS)], rows)


@table("ordering-signatures")
def signatures(by_test_set: dict[str, str]) -> Rows:
    """Quote the signature with a score. Scores with the same signature can be compared. An experiment is
    named where it was tested on other stories than the default, having seen other works.
    """
    yield "Test set", "Signature"
    yield from by_test_set.items()


def _task_of(trial: Trial) -> str:
    if trial["model"]["architecture"] in BASELINES:
        return "baselines"
    if trial["test_set"] in (CODE_SWITCHED, CONTROL):
        return "task-c"
    if book_form(trial["test_set"]):
        return "books"
    return "task-a" if trial["trained_on"] else "task-b"


def _rows(trial: Trial, systems: tuple[str, ...]) -> Iterator[list[Cell]]:
    name = trial["test_set"]
    sources = [example["source"] for example in trial["model"]["examples"] if example["count"]]
    if _task_of(trial) == "task-b":
        pairs = (f"{source}→{name.removesuffix(WHOLE_WIKI)}" for source in sources)
        column = next((pair for pair in pairs if pair in TABLE_3), "")
    else:
        column = BOOKS[form] if (form := book_form(name)) else name
    for subset in ("all", UNSEEN_WORKS) if unknown_works(trial) else ("all",):
        if scores := trial["scores"].get(subset):
            yield [
                trial["experiment"],
                *([", ".join(sources)] if systems else []),
                name if subset == "all" else f"{name}, {subset}",
                scores["tau"]["count"],
                unknown_works(trial) if subset == "all" else 0,
                *scores_of(scores, tau=3, pmr=1, tau_plain=3, pmr_plain=1),
                *published_cells(column, systems),
            ]


def _opponent(subset: str) -> str:
    name = subset.removeprefix("against=")
    return f"itself on {name.removeprefix('test_set:')}" if name.startswith("test_set:") else name
