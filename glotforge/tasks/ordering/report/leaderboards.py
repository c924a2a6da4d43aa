"""MultiSO's Tables 3 and 4: a leaderboard for each of its tasks, and one for Books."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from glotforge.config.names import CODE_SWITCHED, CONTROL
from glotforge.config.ordering import BASELINES, WHOLE_WIKI
from glotforge.lake.schema import Row
from glotforge.stats.leaderboards import (
    AGAINST,
    MEASURED,
    Figures,
    figures_of,
    leaderboard,
    merged,
    models_of,
    unbuilt,
)
from glotforge.stats.results import WHOLE, indexed
from glotforge.stats.systems import EXPERIMENT_PREFIX
from glotforge.stats.tables import Cell, Score, Table
from glotforge.tasks.ordering.llm import MEMORY_PREFIX
from glotforge.tasks.ordering.published import BOOKS, FIGURES, SYSTEMS
from glotforge.tasks.ordering.puzzles import book_form

METRICS = ("tau", "pmr")
TASK_A, TASK_B, TASK_C, TASK_BOOKS = "task-a", "task-b", "task-c", "books"
WITH_LLMS = "Measured on the stories that the LLMs were given"
# For each table: its heading, and what its caption goes on to say.
_TASKS = {
    TASK_A: ("Task A: monolingual", "Our models trained on the tested wiki."),
    TASK_B: ("Task B: cross-lingual transfer", "Our models did not train on the tested wiki."),
    TASK_C: ("Task C: code-switching", "CS is machine-translated, and CS-EN is the same stories in English."),
    TASK_BOOKS: (
        "Books",
        "Passages in English (en), and code-switched from human (cs) and machine (cs-mt) translations. "
        "cs-matched is human text in the languages of cs-mt. MultiSO used OPUS Books.",
    ),
}
_SOURCE = (
    "Published rows are MultiSO's (Salle and Malmasi 2024), on other stories. Its τ may not be comparable: "
    "its decoder is unknown, and it gives English-only BERT 0.48 on Persian."
)
_HEADINGS = {CODE_SWITCHED: "CS", CONTROL: "CS-EN"}


class _Placing:
    """Says which table a system's result on a test set belongs in."""

    def __init__(self, summary: Mapping[str, Any], models: Mapping[str, Row]) -> None:
        sources = {name: [e["source"] for e in row["examples"] if e["count"]] for name, row in models.items()}
        self.learnt = {name: found for name, found in sources.items() if found}
        self._zero_shot = {wiki["language"] for wiki in summary["corpus"] if not wiki["train"]}

    def task_of(self, system: str, test_set: str) -> str:
        """For a system that did not learn here, the corpus decides between Tasks A and B."""
        if test_set in _HEADINGS or book_form(test_set):
            return TASK_C if test_set in _HEADINGS else TASK_BOOKS
        if system in self.learnt:
            return TASK_A if test_set in self.learnt[system] else TASK_B
        return TASK_B if test_set in self._zero_shot or test_set.endswith(WHOLE_WIKI) else TASK_A

    def why_not(self, task: str, system: str, test_set: str) -> str | None:
        """Why a trained model has no place in a column."""
        if system in self.learnt and self.task_of(system, test_set) != task:
            return "not trained on this language" if task == TASK_A else "trained on this language"
        return None


def leaderboards(summary: Mapping[str, Any]) -> Iterator[tuple[str, Table]]:
    """Each table, after its heading."""
    models = models_of(summary, "ordering")
    placing, lacking = _Placing(summary, models), unbuilt(summary, "ordering_model|ordering_predictions")
    ours = figures_of(summary["ordering"], first=[*models, *lacking])
    llms = figures_of(row for row in summary["llm_ordering"] if not row["test_set"].startswith(MEMORY_PREFIX))
    # A baseline, an LLM or a wiki that failed adds a column only where no other system has that test set.
    learners = [name for name in ours if models.get(name, {}).get("architecture") not in BASELINES]
    tested = [(name, one) for name in learners for one in ours[name]]
    others = {*chain(*ours.values(), *llms.values(), unbuilt(summary, "stories"))}
    tested += [(next(iter(placing.learnt), ""), one) for one in others - {one for _, one in tested}]
    for task, (heading, about) in _TASKS.items():
        names = sorted({one for name, one in tested if placing.task_of(name, one) == task}, key=_position)
        rows = {
            name: {one: found[one] for one in names if one in found and not placing.why_not(task, name, one)}
            for name, found in ours.items()
        }
        rows = {name: found for name, found in rows.items() if found or name in lacking}
        beside = _beside_llms(summary["llm_ordering"], llms, rows, names)
        about += _trained_on(rows, placing.learnt) if task == TASK_B else ""
        table = leaderboard(
            f"ordering-{task}",
            f"Sentence ordering, {heading}. Kendall's τ and the percentage of perfect orders (PMR), "
            f"stratified by story length. {about} {_SOURCE}",
            assets=["ordering_metrics", *(["llm_ordering_metrics"] if beside else [])],
            columns={name: _HEADINGS.get(name, name) for name in names},
            metrics=METRICS,
            measured={MEASURED: merged(rows, models), WITH_LLMS: merged(beside, models)},
            published=_published(task, names),
            why=partial(_why, placing, task, rows),
            items="stories",
        )
        yield heading, table


def _why(placing: _Placing, task: str, rows: Figures, system: str, test_set: str) -> str | None:
    """Only beside the LLMs can a system have results on a set, and yet an empty cell."""
    if test_set in rows.get(system, {}):
        return "not on the same stories as the LLMs"
    return placing.why_not(task, system, test_set)


def _position(test_set: str) -> tuple[str, int]:
    """English first, as in MultiSO's tables."""
    if form := book_form(test_set):
        return test_set.removesuffix(form), list(BOOKS).index(form)
    return "" if test_set == "en" else test_set, 0


def _trained_on(rows: Collection[str], learnt: Mapping[str, list[str]]) -> str:
    named = [f"{name} on {', '.join(learnt[name])}" for name in rows if name in learnt]
    return f" Training data: {'; '.join(named[:4])}{'; and others' * bool(named[4:])}." if named else ""


def _beside_llms(results: list[Row], llms: Figures, ours: Figures, test_sets: Collection[str]) -> Figures:
    """In each column: the LLMs on the stories that they share with the first experiment that has any, and
    each experiment that shares as many. A model is not tested on works that it saw, so some share fewer.
    """
    paired = indexed(results)
    rows: Figures = {name: {} for name in ours}
    for llm, by_set in llms.items():
        for test_set in (one for one in test_sets if one in by_set):
            pairs = {
                name: found
                for name in ours
                if test_set in ours[name]
                and (found := paired.get((llm, test_set, AGAINST + EXPERIMENT_PREFIX + name)))
            }
            own = next(iter(pairs.values()), paired[llm, test_set, WHOLE])
            rows.setdefault(f"{llm} (LLM)", {})[test_set] = own
            for name, found in pairs.items():
                if found["tau"]["count"] == own["tau"]["count"]:
                    rows[name].setdefault(test_set, {metric: found[f"{metric}_other"] for metric in METRICS})
    return {name: by_set for name, by_set in rows.items() if by_set}


def _published(task: str, test_sets: Collection[str]) -> dict[str, dict[str, list[Cell]]]:
    rows: dict[str, dict[str, list[Cell]]] = {system: {} for system in SYSTEMS}
    for column, by_system in FIGURES.items():
        source, _, target = column.rpartition("→")
        for test_set in test_sets if bool(source) == (task == TASK_B) else ():
            if target == BOOKS.get(book_form(test_set) or "", test_set.removesuffix(WHOLE_WIKI)):
                for system, pair in by_system.items():
                    name = f"{system} from {source}" if source else system
                    rows.setdefault(name, {})[test_set] = [Score(value, 2) for value in pair]
    return rows
