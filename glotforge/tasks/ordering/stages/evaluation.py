"""Tests the ordering systems on the works that they have not seen."""

import reprlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, stage
from glotforge.build.answers import Item, Question
from glotforge.build.freshness import changes
from glotforge.build.systems import (
    Adapter,
    Predict,
    predictions,
    predictions_stage,
    systems_inputs,
    tested_systems,
)
from glotforge.config.experiment import experiment_name
from glotforge.config.names import CODE_SWITCHED
from glotforge.config.ordering import USUAL_SETS, WHOLE_WIKI, OrderingExperiment
from glotforge.formats import row as user
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import Row
from glotforge.models.chunking import chunk_size
from glotforge.stats.systems import TestSets
from glotforge.tasks.corpus.leaks import UNKNOWN, UNSEEN, SeenWorks, fit_for_testing
from glotforge.tasks.corpus.stages.wikis import WORKS, works
from glotforge.tasks.ordering.evaluation import by_test_set, evaluate
from glotforge.tasks.ordering.metrics import kendall_tau
from glotforge.tasks.ordering.orderer import Orderer, load_orderer
from glotforge.tasks.ordering.stages.training import orderer_inputs, ordering_model, stories_for
from glotforge.util.errors import InputError, TableError
from glotforge.util.progress import tracked
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import EXPERIMENT_FILE
from glotforge.workspace.provenance import Provenance

PUZZLES = PartitionId("ordering_puzzles")
PUZZLES_AT_ONCE = 256


def _test_inputs(workspace: Workspace) -> Inputs:
    return Inputs(
        needs=[PUZZLES], settings=["seed", "evaluation.max_stories"], values={"wikis": workspace.wikis}
    )


def _seen_inputs(workspace: Workspace, name: str) -> Inputs:
    return replace(orderer_inputs(workspace, name), models=[]) | Inputs(needs=[WORKS])


def _require_fresh_model(workspace: Workspace, name: str) -> None:
    """The model's stories are sampled again, which gives the same ones only from the same inputs."""
    if workspace.settings.experiments[experiment_name(name)].is_scored_only:
        return
    for made, partition in ((ordering_model, PartitionId("ordering_model", name)), (works, WORKS)):
        changed = changes(made, partition, workspace, workspace.lake)
        if any(not key.startswith("model ") for key in changed):
            raise TableError(
                f"{partition} is stale, so what {name} was trained on cannot be told. Materialise it first."
            )


def _seen_works(context: BuildContext, joined: dict[str, Row]) -> SeenWorks:
    training = Training(replace(context, statistics=BuildStatistics()), OrderingExperiment)
    if not training.experiment.is_trained:
        return SeenWorks([])
    chosen, validation = stories_for(training)
    seen = [row["story_id"] for row in chain(*chosen.values(), validation)]
    if lost := sorted(set(seen) - joined.keys()):
        raise TableError(
            f"{context.key} was trained on {lost[0]}, which is no longer in `stories`. "
            "Materialise code_switched_stories first."
        )
    return SeenWorks(map(joined.__getitem__, seen))


def _unseen_puzzles(context: BuildContext, test_sets: dict[str, dict[str, Row]]) -> dict[str, list[Row]]:
    """Each set without the works that this model has seen. `unseen_work` becomes true, or null if unknown."""
    joined = {row["story_id"]: row for row in context.lake.rows(WORKS)}
    seen, chosen = _seen_works(context, joined), {}

    def status(puzzle: Row) -> str:
        if puzzle["story_id"] in joined:
            return seen.status(joined[puzzle["story_id"]])
        return UNSEEN if puzzle["unseen_work"] else UNKNOWN  # A passage of a book is no wiki's story.

    for name, puzzles in test_sets.items():
        statuses = {story_id: status(row) for story_id, row in puzzles.items()}
        drops: Counter[str] = Counter()
        chosen[name] = [
            puzzles[story_id] | {"unseen_work": statuses[story_id] == UNSEEN or None}
            for story_id in fit_for_testing(statuses, drops)
        ]
        context.drops.update({f"{name}: {reason}": count for reason, count in drops.items()})
        if not chosen[name]:
            context.note(f"{context.key} has seen every work of {name}, so it is not tested on that.")
    return chosen


def _test_sets(context: BuildContext, experiment: OrderingExperiment | None) -> TestSets:
    """What a user's system has seen is not known, so it gets every work, with the puzzle's own flag."""
    test_sets = by_test_set(context.lake.rows(PUZZLES))
    if experiment:
        test_sets = _wanted(context, experiment.test_sets, test_sets)
    if experiment and not experiment.is_scored_only:
        puzzles = _unseen_puzzles(context, test_sets)
    else:
        puzzles = {name: list(of_set.values()) for name, of_set in test_sets.items()}
    limit = context.settings.evaluation.max_stories
    return {
        name: [
            row | {"gold": row["order"]}
            for row in context.capped(rows, "story_id", limit, f"{name}: over_cap")
        ]
        for name, rows in puzzles.items()
    }


def _wanted(
    context: BuildContext, wanted: tuple[str, ...], available: dict[str, dict[str, Row]]
) -> dict[str, dict[str, Row]]:
    if USUAL_SETS in wanted:
        usual = (name for name in available if not name.endswith(WHOLE_WIKI))
        wanted = (*context.value("wikis"), CODE_SWITCHED, *usual, *(n for n in wanted if n != USUAL_SETS))
    if empty := [name for name in wanted if name not in available]:
        others = f" There are some for {', '.join(available)}." if available else ""
        context.note(f"There are no test stories for {', '.join(empty)}.{others}")
    return {name: puzzles for name, puzzles in available.items() if name in wanted}


def _read_order(row: user.Row, item: Item) -> list[int]:
    order, length = row.integers("order"), len(item["sentences"])
    if sorted(order) != list(range(length)):
        raise InputError(
            f"{row.place}: the order {reprlib.repr(order)} must list each of 0 to {length - 1} once."
        )
    return order


def _open_orderer(_context: BuildContext, _experiment: OrderingExperiment, folder: Path) -> Predict:
    model: Orderer
    if (folder / EXPERIMENT_FILE).is_file():
        model = load_orderer(folder)
    else:
        from glotforge.tasks.ordering.checkpoint import CheckpointOrderer

        model = CheckpointOrderer(folder)
    return lambda items: [
        order
        for chunk in tracked("ordering", [item["sentences"] for item in items], chunk_size(PUZZLES_AT_ONCE))
        for order in model.order(chunk)
    ]


# A story's id decides its shuffle, so the inputs that a system gets do not have it.
ORDERING = Adapter(
    "ordering",
    Question(("sentences",), "order", _read_order, other_ids=["id", "story_id"]),
    _test_inputs,
    _test_sets,
    _open_orderer,
    Provenance.puzzle,
)


@predictions_stage(
    ORDERING,
    _seen_inputs,
    version=3,
    deps=["ordering_model", "ordering_puzzles", "works", "stories", "code_switched_stories"],
    prepare=_require_fresh_model,
)
def ordering_predictions(context: BuildContext) -> Iterator[Row]:
    """The order that a system gives each test puzzle whose work it has not seen, and that order's τ."""
    return (row | {"tau": kendall_tau(row["gold"], row["order"])} for row in predictions(context, ORDERING))


@stage(
    lambda workspace, _key: systems_inputs(workspace, "ordering"),
    version=3,
    deps=["ordering_model", "ordering_predictions"],
)
def ordering_metrics(context: BuildContext) -> Iterator[Row]:
    """Kendall's τ and the perfect-match ratio of each system on each test set, and paired tests."""
    if not (systems := tested_systems(context, "ordering")):
        raise DoesNotApply("There is no trained ordering model to test.")
    return evaluate(systems)
