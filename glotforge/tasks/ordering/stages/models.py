"""Sentence ordering: the test puzzles, the models, their predictions and their scores."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.experiments import (
    capped,
    check_encoder_of,
    checkpoint_of,
    experiment_of,
    model_inputs,
    model_stage,
    models_of,
    store_model,
    trained_models,
    training_rows,
    validation_rows,
)
from glotforge.build.freshness import changes
from glotforge.build.inputs import Inputs, each
from glotforge.build.stage import stage
from glotforge.config.names import CODE_SWITCHED, CONTROL
from glotforge.config.ordering import USUAL_SETS, WHOLE_WIKI, OrderingExperiment
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.corpus.leaks import UNKNOWN, UNSEEN, SeenWorks, fit_for_testing
from glotforge.tasks.corpus.stages.wikis import WORKS, works
from glotforge.tasks.ordering.evaluation import by_test_set, evaluate
from glotforge.tasks.ordering.metrics import story_taus
from glotforge.tasks.ordering.orderer import baseline, load_orderer, trainable_class
from glotforge.tasks.ordering.puzzles import puzzle_rows, switched_puzzles, wiki_puzzles
from glotforge.tasks.ordering.sampling import sample_by_length
from glotforge.tasks.ordering.shuffles import puzzle_of
from glotforge.util.errors import TableError
from glotforge.util.iteration import chunks
from glotforge.util.progress import progress
from glotforge.workspace.folder import Workspace

SWITCHED_STORIES = PartitionId("code_switched_stories")
BOOKS = PartitionId("book_passages")
PUZZLES = PartitionId("ordering_puzzles")
PUZZLES_AT_ONCE = 256
_WHOLE_WIKIS, _DEFAULT = "whole wikis in test_sets", "default experiment"


def _test_sets_of(workspace: Workspace, name: str) -> tuple[str, ...]:
    experiment = workspace.settings.experiments[name]
    assert isinstance(experiment, OrderingExperiment)
    return experiment.test_sets


def _whole_wikis(workspace: Workspace) -> list[str]:
    """The wikis whose every story some experiment is tested on."""
    names = workspace.settings.experiments_of("ordering")
    asked = {test_set for name in names for test_set in _test_sets_of(workspace, name)}
    return [code for code in workspace.wikis if code + WHOLE_WIKI in asked]


def _puzzles_inputs(workspace: Workspace, _key: str) -> Inputs:
    return Inputs(
        needs=[WORKS],
        gathers=[*each("stories", workspace.wikis), SWITCHED_STORIES, BOOKS],
        values={_WHOLE_WIKIS: _whole_wikis(workspace)},
    )


@stage(
    _puzzles_inputs,
    version=2,
    deps=["stories", "works", "code_switched_stories", "book_passages"],
)
def ordering_puzzles(context: BuildContext) -> Iterator[Row]:
    """Every test story with its sentences in their fixed shuffle, and the order that restores it."""
    unseen = {row["story_id"]: row["unseen_work"] for row in context.lake.rows(WORKS)}
    whole = context.value(_WHOLE_WIKIS)
    sets = [
        wiki_puzzles(code, context.rows("stories", code), whole=code in whole)
        for code in context.workspace.wikis
    ]
    for puzzle in chain(*sets, switched_puzzles(context.lake.rows(SWITCHED_STORIES))):
        yield puzzle | {"unseen_work": unseen.get(puzzle["story_id"])}
    for passage in context.lake.rows(BOOKS):
        for puzzle in puzzle_rows(passage["test_set"], passage["passage_id"], passage["sentences"]):
            yield puzzle | {"unseen_work": True}


def _sources(workspace: Workspace, name: str) -> dict[str, PartitionId]:
    return {
        source: PartitionId("stories", source) if source in workspace.wikis else SWITCHED_STORIES
        for source in workspace.settings.experiments[name].data
        if source in (CODE_SWITCHED, CONTROL, *workspace.wikis)
    }


def _model_inputs(workspace: Workspace, name: str) -> Inputs:
    return model_inputs(workspace, name) | Inputs(gathers=list(_sources(workspace, name).values()))


def _check_model(workspace: Workspace, name: str) -> None:
    if workspace.settings.experiments[name].encoder:
        check_encoder_of(workspace, name)


@model_stage(
    _model_inputs,
    "ordering",
    version=1,
    deps=["stories", "code_switched_stories"],
    check=_check_model,
)
def ordering_model(context: BuildContext) -> Iterator[Row]:
    """An encoder fine-tuned to put a story's shuffled sentences back in order, or a baseline."""
    experiment, seed = experiment_of(context, OrderingExperiment), context.settings.seed
    encoder = context.workspace.hub.fetch(experiment.encoder).folder if experiment.encoder else None
    if experiment.is_baseline:
        yield store_model(
            context, baseline(experiment.architecture, encoder, experiment.layers, seed), {}, []
        )
        return
    assert encoder is not None, "the settings require an encoder of all but baselines"
    training, validation = _examples(context, experiment)
    model = trainable_class(experiment.architecture).untrained(encoder, experiment, seed)
    curve = model.fit(
        [row["sentences"] for rows in training.values() for row in rows],
        [puzzle_of(row["story_id"], row["sentences"]) for row in validation],
        experiment,
        seed,
        checkpoint_of(context, "ordering_model"),
    )
    yield store_model(context, model, training, curve)


def _examples(
    context: BuildContext, experiment: OrderingExperiment
) -> tuple[dict[str, list[Row]], list[Row]]:
    """Training stories by source, and validation stories."""
    sources = _sources(context.workspace, context.key)
    if absent := [source for source in experiment.data if source not in sources]:
        context.note(f"Trained without {', '.join(absent)}, for want of that wiki.")

    def stories(source: str, split: str) -> Iterator[Row]:
        for row in context.lake.rows(sources[source]):
            if row["split"] == split and len(row["sentences"]) > 1:
                # A story and its code-switched form share an id, so the source breaks the tie.
                sentences = row["english_sentences" if source == CONTROL else "sentences"]
                yield row | {"id": f"{source}/{row['story_id']}", "sentences": sentences}

    def balanced(rows: Iterable[Row], key: str, limit: int | None, source: str) -> list[Row]:
        available = list(rows)
        if not experiment.balance_lengths:
            return available
        sample = sample_by_length(available, key, limit, context.settings.seed)
        context.drops[f"{source}: over_cap"] += len(available) - len(sample)
        return sample

    caps = experiment.max_examples
    streams = {name: balanced(stories(name, "train"), "story_id", caps.get(name), name) for name in sources}
    training = training_rows(context, streams, "story_id", caps)
    held_out = (row for source in sources for row in stories(source, "validation"))
    return training, validation_rows(
        context, balanced(held_out, "id", experiment.max_validation, "validation"), "id"
    )


def _predictions_inputs(workspace: Workspace, name: str) -> Inputs:
    return replace(_model_inputs(workspace, name), models=[]) | Inputs(
        needs=[PartitionId("ordering_model", name), PUZZLES, WORKS],
        settings=["evaluation.max_stories", f"experiments.{name}.test_sets"],
        values={"wikis": workspace.wikis},
    )


def _require_fresh_model(workspace: Workspace, name: str) -> None:
    """The model's stories are sampled again, which gives the same ones only from the same inputs."""
    for made, partition in ((ordering_model, PartitionId("ordering_model", name)), (works, WORKS)):
        if any(
            key.startswith(("input ", "setting "))
            for key in changes(made, partition, workspace, workspace.lake)
        ):
            raise TableError(
                f"{partition} is stale, so what {name} was trained on cannot be told. Materialise it first."
            )


@stage(
    _predictions_inputs,
    version=2,
    deps=["ordering_model", "ordering_puzzles", "works", "stories", "code_switched_stories"],
    partitions="experiments",
    task="ordering",
    prepare=_require_fresh_model,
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
    with progress(f"testing {context.key}", len(distinct)) as advance:
        for chunk in chunks(distinct, PUZZLES_AT_ONCE):
            orders.update(zip(chunk, model.order(chunk), strict=True))
            advance(len(chunk))
    predicted = [orders[tuple(row["sentences"])] for row in puzzles]
    taus = story_taus([row["order"] for row in puzzles], predicted)
    for row, order, tau in zip(puzzles, predicted, taus, strict=True):
        names = {key: row[key] for key in ("id", "test_set", "story_id", "unseen_work")}
        yield {**names, "experiment": context.key, "order": order, "tau": tau}


def _seen_works(context: BuildContext, joined: dict[str, Row]) -> SeenWorks:
    experiment = experiment_of(context, OrderingExperiment)
    if experiment.is_baseline:
        return SeenWorks([])
    training, validation = _examples(replace(context, statistics=BuildStatistics()), experiment)
    seen = [row["story_id"] for row in chain(*training.values(), validation)]
    if lost := sorted(set(seen) - joined.keys()):
        raise TableError(
            f"{context.key} was trained on {lost[0]}, which is no longer in `stories`. "
            "Materialise code_switched_stories first."
        )
    return SeenWorks(map(joined.__getitem__, seen))


def _unseen_puzzles(
    context: BuildContext, names: Iterable[str], available: dict[str, dict[str, Row]]
) -> dict[str, list[Row]]:
    """Each set without the works that this model has seen. `unseen_work` becomes true, or null if unknown."""
    joined = {row["story_id"]: row for row in context.lake.rows(WORKS)}
    seen, chosen = _seen_works(context, joined), {}
    for name in names:
        # A passage of a book is no wiki's story, and keeps the flag that it came with.
        statuses = {
            story_id: seen.status(joined[story_id])
            if story_id in joined
            else UNSEEN
            if row["unseen_work"]
            else UNKNOWN
            for story_id, row in available[name].items()
        }
        drops: Counter[str] = Counter()
        chosen[name] = [
            available[name][story_id] | {"unseen_work": statuses[story_id] == UNSEEN or None}
            for story_id in fit_for_testing(statuses, drops)
        ]
        context.drops.update({f"{name}: {reason}": count for reason, count in drops.items()})
        if not chosen[name]:
            context.note(f"{context.key} has seen every work of {name}, so it is not tested on that.")
    return chosen


def _chosen_puzzles(context: BuildContext) -> list[Row]:
    available, wanted = by_test_set(context.lake.rows(PUZZLES)), _test_sets_of(context.workspace, context.key)
    if USUAL_SETS in wanted:
        usual = (name for name in available if not name.endswith(WHOLE_WIKI))
        wanted = (*context.value("wikis"), CODE_SWITCHED, *usual, *(n for n in wanted if n != USUAL_SETS))
    limit, chosen = context.settings.evaluation.max_stories, []
    for name, puzzles in _unseen_puzzles(context, filter(wanted.__contains__, available), available).items():
        chosen += capped(context, puzzles, "story_id", limit, f"{name}: over_cap")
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


@stage(
    _metrics_inputs,
    version=3,
    deps=["ordering_model", "ordering_predictions"],
)
def ordering_metrics(context: BuildContext) -> Iterator[Row]:
    """Kendall's τ and the perfect-match ratio of each system on each test set, and paired tests."""
    sources = trained_models(context, "ordering")
    predictions = {name: by_test_set(context.rows("ordering_predictions", name)) for name in sources}
    return evaluate(predictions, sources, context.value(_DEFAULT))
