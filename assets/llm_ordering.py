"""Language models as orderers, and the memory test."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from assets.llms import llm_models, llm_settings, warn_of_missing_keys
from assets.stage import DoesNotApply, Recipe, Work, stage
from assets.translation import english_stories
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.llm.client import open_llm
from glotforge.llm.ordering import (
    GIVEN,
    MEMORY_PREFIX,
    TO_RECALL,
    Story,
    memory_sample,
    order_puzzles,
    probe_memory,
)
from glotforge.llm.scores import score_answers
from glotforge.ordering.sampling import sample_by_length
from glotforge.ordering.settings import WHOLE_WIKI
from glotforge.progress import log
from glotforge.workspace.folder import Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

NO_MODEL = (
    'No language model is set up for ordering. Add an [llm.models.NAME] table with tasks = ["ordering"].'
)


def _answers_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    if not settings.llm.for_task("ordering"):
        return Recipe()
    return Recipe(
        gathers=[Address("ordering_puzzles"), Address("book_passages"), *english_stories(workspace)],
        settings={
            "seed": settings.seed,
            "llm": settings.llm.model_dump(exclude={"models"}),
            **llm_settings(workspace, "ordering"),
        },
        models=llm_models(workspace, "ordering"),
    )


def _puzzles(work: Work) -> Mapping[str, Sequence[Story]]:
    settings, by_set = work.workspace.settings, defaultdict(list)
    for puzzle in work.rows("ordering_puzzles"):
        by_set[puzzle["test_set"]].append(puzzle)
    names = settings.llm.test_sets
    if names is None:
        names = tuple(name for name in sorted(by_set) if not name.endswith(WHOLE_WIKI))
    if absent := [name for name in names if name not in by_set]:
        work.note(
            f"There is no test set called {', '.join(absent)}. Choose from {', '.join(sorted(by_set))}."
        )
    chosen = {}
    for name in filter(by_set.__contains__, dict.fromkeys(names)):
        chosen[name] = sample_by_length(by_set[name], "story_id", settings.llm.max_stories, settings.seed)
        work.account.drops[f"{name}: over_cap"] += len(by_set[name]) - len(chosen[name])
    return chosen


def _memory_stories(work: Work) -> Mapping[str, Sequence[Story]]:
    settings, sources = work.workspace.settings, defaultdict(list)
    if not settings.llm.memory_stories:
        return {}
    for row in work.rows("book_passages"):
        if row["variant"] == "english":
            sources[row["test_set"]].append({"story_id": row["passage_id"], "sentences": row["sentences"]})
    plots = (story for address in english_stories(work.workspace) for story in work.lake.rows(address))
    chosen = {}
    for name, stories in {SOURCE_LANGUAGE: plots, **dict(sorted(sources.items()))}.items():
        chosen[MEMORY_PREFIX + name] = sample = memory_sample(
            stories, settings.llm.memory_stories, settings.seed
        )
        if len(sample) < settings.llm.memory_stories:
            work.note(
                f"For the memory test, {name} has only {len(sample)} texts of {GIVEN + TO_RECALL} sentences."
            )
    return chosen


@stage(
    _answers_recipe,
    group="ordering",
    version=3,
    deps=["ordering_puzzles", "book_passages", "stories"],
    check=lambda workspace, _key: warn_of_missing_keys(workspace, "ordering"),
)
def llm_answers(work: Work) -> Iterator[Row]:
    """What each language model wrote for the ordering puzzles and the memory test, and how that was read."""
    names, seed = work.workspace.settings.llm.for_task("ordering"), work.workspace.settings.seed
    if not names:
        raise DoesNotApply(NO_MODEL)
    tests = [(order_puzzles, _puzzles(work)), (probe_memory, _memory_stories(work))]
    for name in names:
        llm = open_llm(work.workspace, name, work.account.drops)
        for ask, test_sets in tests:
            for test_set, stories in test_sets.items():
                log.info("  %s on %s: %s stories", name, test_set, f"{len(stories):,}")
                for row in ask(llm, stories, seed):
                    row_id = f"{name}/{test_set}/{row['question']}/{row['story_id']}"
                    yield {"id": row_id, "model": name, "test_set": test_set, **row}


def _metrics_recipe(_workspace: Workspace, _key: str) -> Recipe:
    return Recipe(needs=[Address("llm_answers")])


@stage(_metrics_recipe, group="ordering", version=2, deps=["llm_answers"])
def llm_ordering_metrics(work: Work) -> Iterator[Row]:
    """τ, PMR and the parse-error rate of each language model, and its results in the memory test."""
    if not work.has_rows("llm_answers"):
        raise DoesNotApply("No language model has given answers to score.")
    yield from score_answers(work.lake.sorted_rows(Address("llm_answers")))


STAGES = (llm_answers, llm_ordering_metrics)
