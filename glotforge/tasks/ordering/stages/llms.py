"""Language models as orderers, and the memory test."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from glotforge.build import BuildContext, DoesNotApply, Inputs, keys_under, stage
from glotforge.build.experiments import llm_inputs, warn_of_missing_keys
from glotforge.build.systems import systems_inputs, tested_systems
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.ordering import WHOLE_WIKI
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.corpus.stages.translation import english_stories
from glotforge.tasks.ordering.llm import (
    GIVEN,
    MEMORY_PREFIX,
    TO_RECALL,
    memory_sample,
    order_puzzles,
    probe_memory,
)
from glotforge.tasks.ordering.llm_scores import score_answers
from glotforge.tasks.ordering.puzzles import sample_by_length
from glotforge.util.iteration import stable_sample
from glotforge.util.progress import log
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import open_llm

NO_MODEL = (
    'No language model is set up for ordering. Add an [llm.models.NAME] table with tasks = ["ordering"].'
)


def _answers_inputs(workspace: Workspace, _key: str) -> Inputs:
    llm, inputs = workspace.settings.llm, llm_inputs(workspace, "ordering")
    if not llm.for_task("ordering"):
        return inputs
    return inputs | Inputs(
        gathers=[PartitionId("ordering_puzzles"), PartitionId("book_passages"), *english_stories(workspace)],
        settings=["seed", "evaluation.max_stories", *keys_under("llm", llm, but=["models"])],
    )


def puzzles_to_ask(context: BuildContext) -> Mapping[str, Sequence[Row]]:
    """The sample of each test set that a language model gets."""
    settings, by_set = context.settings, defaultdict(list)
    for puzzle in context.rows("ordering_puzzles"):
        by_set[puzzle["test_set"]].append(puzzle)
    names = settings.llm.test_sets
    if names is None:
        names = tuple(name for name in sorted(by_set) if not name.endswith(WHOLE_WIKI))
    if absent := [name for name in names if name not in by_set]:
        context.note(
            f"There is no test set called {', '.join(absent)}. Choose from {', '.join(sorted(by_set))}."
        )
    chosen = {}
    for name in filter(by_set.__contains__, dict.fromkeys(names)):
        # From among the stories that the trained models get, so that the two can be compared.
        tested = stable_sample(by_set[name], "story_id", settings.evaluation.max_stories, settings.seed)
        chosen[name] = sample_by_length(tested, "story_id", settings.llm.max_stories, settings.seed)
        context.drops[f"{name}: over_cap"] += len(by_set[name]) - len(chosen[name])
    return chosen


def _memory_stories(context: BuildContext) -> Mapping[str, Sequence[Row]]:
    limit, sources = context.settings.llm.memory_stories, defaultdict(list)
    if not limit:
        return {}
    for row in context.rows("book_passages"):
        if row["variant"] == "english":
            sources[row["test_set"]].append({"story_id": row["passage_id"], "sentences": row["sentences"]})
    plots = chain.from_iterable(map(context.lake.rows, english_stories(context.workspace)))
    chosen = {}
    for name, stories in {SOURCE_LANGUAGE: plots, **dict(sorted(sources.items()))}.items():
        chosen[MEMORY_PREFIX + name] = sample = memory_sample(stories, limit, context.settings.seed)
        if len(sample) < limit:
            context.note(
                f"For the memory test, {name} has only {len(sample)} texts of {GIVEN + TO_RECALL} sentences."
            )
    return chosen


@stage(
    _answers_inputs,
    version=3,
    deps=["ordering_puzzles", "book_passages", "stories"],
    check=lambda workspace, _key: warn_of_missing_keys(workspace, "ordering"),
    occupies="device",
)
def llm_answers(context: BuildContext) -> Iterator[Row]:
    """What each language model wrote for the ordering puzzles and the memory test, and how that was read."""
    names = context.settings.llm.for_task("ordering")
    if not names:
        raise DoesNotApply(NO_MODEL)
    tests = [(order_puzzles, puzzles_to_ask(context)), (probe_memory, _memory_stories(context))]
    for name in names:
        llm = open_llm(context.workspace, name, context.drops)
        for ask, test_sets in tests:
            for test_set, stories in test_sets.items():
                log.info("  %s on %s: %s stories", name, test_set, f"{len(stories):,}")
                for row in ask(llm, stories, context.settings.seed):
                    row_id = f"{name}/{test_set}/{row['question']}/{row['story_id']}"
                    yield {"id": row_id, "model": name, "test_set": test_set, **row}


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    inputs = Inputs(needs=[PartitionId("llm_answers")])
    return (
        inputs | systems_inputs(workspace, "ordering")
        if workspace.settings.llm.for_task("ordering")
        else inputs
    )


@stage(_metrics_inputs, version=3, deps=["llm_answers", "ordering_model", "ordering_predictions"])
def llm_ordering_metrics(context: BuildContext) -> Iterator[Row]:
    """τ, PMR and the parse-error rate of each language model, its memory test, and paired tests."""
    if not context.has_rows("llm_answers"):
        raise DoesNotApply("No language model has given answers to score.")
    answers = context.lake.sorted_rows(PartitionId("llm_answers"))
    yield from score_answers(answers, tested_systems(context, "ordering"))
