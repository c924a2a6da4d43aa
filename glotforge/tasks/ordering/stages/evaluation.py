"""Tests the ordering models on the works that they have not seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, each, experiments_of, stage
from glotforge.build.experiments import models_of, trained_models
from glotforge.build.freshness import changes
from glotforge.config.names import CODE_SWITCHED
from glotforge.config.ordering import USUAL_SETS, WHOLE_WIKI, OrderingExperiment
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.corpus.leaks import UNKNOWN, UNSEEN, SeenWorks, fit_for_testing
from glotforge.tasks.corpus.stages.wikis import WORKS, works
from glotforge.tasks.ordering.evaluation import by_test_set, evaluate
from glotforge.tasks.ordering.metrics import kendall_tau
from glotforge.tasks.ordering.orderer import load_orderer
from glotforge.tasks.ordering.stages.puzzles import sets_tested_by
from glotforge.tasks.ordering.stages.training import orderer_inputs, ordering_model, stories_for
from glotforge.util.errors import TableError
from glotforge.util.progress import tracked
from glotforge.workspace.folder import Workspace

PUZZLES = PartitionId("ordering_puzzles")
PUZZLES_AT_ONCE = 256
_DEFAULT = "default experiment"


def _predictions_inputs(workspace: Workspace, name: str) -> Inputs:
    return replace(orderer_inputs(workspace, name), models=[]) | Inputs(
        needs=[PartitionId("ordering_model", name), PUZZLES, WORKS],
        settings=["evaluation.max_stories", f"experiments.{name}.test_sets"],
        values={"wikis": workspace.wikis},
    )


def _require_fresh_model(workspace: Workspace, name: str) -> None:
    """The model's stories are sampled again, which gives the same ones only from the same inputs."""
    for made, partition in ((ordering_model, PartitionId("ordering_model", name)), (works, WORKS)):
        changed = changes(made, partition, workspace, workspace.lake)
        if any(not key.startswith("model ") for key in changed):
            raise TableError(
                f"{partition} is stale, so what {name} was trained on cannot be told. Materialise it first."
            )


@stage(
    _predictions_inputs,
    version=2,
    deps=["ordering_model", "ordering_puzzles", "works", "stories", "code_switched_stories"],
    partitions=experiments_of("ordering"),
    prepare=_require_fresh_model,
    occupies="device",
)
def ordering_predictions(context: BuildContext) -> Iterator[Row]:
    """The order that an experiment gives each test puzzle whose work it has not seen, and that order's τ."""
    if not context.has_rows("ordering_model", context.key):
        raise DoesNotApply("The model was not trained, so there is nothing to test.")
    puzzles = _chosen_puzzles(context)
    model = load_orderer(context.models.trained("ordering", context.key))
    # One story can be in several test sets, as an English one and its control are.
    distinct = list(dict.fromkeys(tuple(row["sentences"]) for row in puzzles))
    orders: dict[tuple[str, ...], list[int]] = {}
    for chunk in tracked(f"testing {context.key}", distinct, PUZZLES_AT_ONCE):
        orders.update(zip(chunk, model.order(chunk), strict=True))
    for row in puzzles:
        names = {key: row[key] for key in ("id", "test_set", "story_id", "unseen_work")}
        order = orders[tuple(row["sentences"])]
        yield {**names, "experiment": context.key, "order": order, "tau": kendall_tau(row["order"], order)}


def _seen_works(context: BuildContext, joined: dict[str, Row]) -> SeenWorks:
    training = Training(replace(context, statistics=BuildStatistics()), OrderingExperiment)
    if training.experiment.is_baseline:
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


def _chosen_puzzles(context: BuildContext) -> list[Row]:
    available, wanted = (
        by_test_set(context.lake.rows(PUZZLES)),
        sets_tested_by(context.workspace, context.key),
    )
    if USUAL_SETS in wanted:
        usual = (name for name in available if not name.endswith(WHOLE_WIKI))
        wanted = (*context.value("wikis"), CODE_SWITCHED, *usual, *(n for n in wanted if n != USUAL_SETS))
    limit, chosen = context.settings.evaluation.max_stories, []
    asked = {name: puzzles for name, puzzles in available.items() if name in wanted}
    for name, puzzles in _unseen_puzzles(context, asked).items():
        chosen += context.capped(puzzles, "story_id", limit, f"{name}: over_cap")
    if empty := [name for name in wanted if name not in available]:
        others = f" There are some for {', '.join(available)}." if available else ""
        context.note(f"There are no test stories for {', '.join(empty)}.{others}")
    if not chosen:
        raise DoesNotApply("There is nothing to test on.")
    return chosen


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    settings = workspace.settings
    predictions = each("ordering_predictions", settings.experiments_of("ordering"))
    return Inputs(
        gathers=[*models_of(workspace, "ordering"), *predictions],
        values={_DEFAULT: settings.default_experiment("ordering")},
    )


@stage(_metrics_inputs, version=3, deps=["ordering_model", "ordering_predictions"])
def ordering_metrics(context: BuildContext) -> Iterator[Row]:
    """Kendall's τ and the perfect-match ratio of each system on each test set, and paired tests."""
    sources = trained_models(context, "ordering")
    predictions = {name: by_test_set(context.rows("ordering_predictions", name)) for name in sources}
    return evaluate(predictions, sources, context.value(_DEFAULT))
