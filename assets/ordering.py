"""Sentence ordering: the test puzzles, the models, their predictions and their scores."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from assets.corpus import WORKS, works
from assets.experiments import (
    capped,
    check_encoder_of,
    checkpoint_of,
    experiment_of,
    model_recipe,
    model_stage,
    models_of,
    store_model,
    trained_models,
    training_rows,
    validation_rows,
)
from assets.freshness import changes
from assets.stage import DoesNotApply, Recipe, Work, each, stage
from glotforge.corpus.leaks import UNKNOWN, UNSEEN, SeenWorks, fit_for_testing
from glotforge.errors import TableError
from glotforge.iteration import chunks
from glotforge.lake.commits import Account, Address
from glotforge.lake.schemas import Row
from glotforge.metrics.ordering import story_taus
from glotforge.ordering.evaluation import by_test_set, evaluate
from glotforge.ordering.orderer import baseline, load_orderer, trainable_class
from glotforge.ordering.puzzles import puzzle_rows, switched_puzzles, wiki_puzzles
from glotforge.ordering.sampling import sample_by_length
from glotforge.ordering.settings import USUAL_SETS, WHOLE_WIKI, OrderingExperiment
from glotforge.ordering.shuffles import puzzle_of
from glotforge.progress import progress
from glotforge.workspace.folder import CODE_SWITCHED, CONTROL, Workspace

SWITCHED_STORIES = Address("code_switched_stories")
BOOKS = Address("book_passages")
PUZZLES = Address("ordering_puzzles")
PUZZLES_AT_ONCE = 256


def _test_sets_of(workspace: Workspace, name: str) -> tuple[str, ...]:
    experiment = workspace.settings.experiments[name]
    assert isinstance(experiment, OrderingExperiment)
    return experiment.test_sets


def _whole_wikis(workspace: Workspace) -> list[str]:
    """The wikis whose every story some experiment is tested on."""
    names = workspace.settings.experiments_of("ordering")
    asked = {test_set for name in names for test_set in _test_sets_of(workspace, name)}
    return [code for code in workspace.wikis if code + WHOLE_WIKI in asked]


def _puzzles_recipe(workspace: Workspace, _key: str) -> Recipe:
    return Recipe(
        needs=[WORKS],
        gathers=[*each("stories", workspace.wikis), SWITCHED_STORIES, BOOKS],
        settings={"whole wikis in test_sets": _whole_wikis(workspace)},
    )


@stage(
    _puzzles_recipe,
    group="ordering",
    version=2,
    deps=["stories", "works", "code_switched_stories", "book_passages"],
)
def ordering_puzzles(work: Work) -> Iterator[Row]:
    """Every test story with its sentences in their fixed shuffle, and the order that restores it."""
    unseen = {row["story_id"]: row["unseen_work"] for row in work.lake.rows(WORKS)}
    whole = _whole_wikis(work.workspace)
    sets = [
        wiki_puzzles(code, work.rows("stories", code), whole=code in whole) for code in work.workspace.wikis
    ]
    for puzzle in chain(*sets, switched_puzzles(work.lake.rows(SWITCHED_STORIES))):
        yield puzzle | {"unseen_work": unseen.get(puzzle["story_id"])}
    for passage in work.lake.rows(BOOKS):
        for puzzle in puzzle_rows(passage["test_set"], passage["passage_id"], passage["sentences"]):
            yield puzzle | {"unseen_work": True}


def _sources(workspace: Workspace, name: str) -> dict[str, Address]:
    return {
        source: Address("stories", source) if source in workspace.wikis else SWITCHED_STORIES
        for source in workspace.settings.experiments[name].data
        if source in (CODE_SWITCHED, CONTROL, *workspace.wikis)
    }


def _model_recipe(workspace: Workspace, name: str) -> Recipe:
    return model_recipe(workspace, name, gathers=list(dict.fromkeys(_sources(workspace, name).values())))


def _check_model(workspace: Workspace, name: str) -> None:
    if workspace.settings.experiments[name].encoder:
        check_encoder_of(workspace, name)


@model_stage(
    _model_recipe,
    "ordering",
    group="ordering",
    version=1,
    deps=["stories", "code_switched_stories"],
    check=_check_model,
)
def ordering_model(work: Work) -> Iterator[Row]:
    """An encoder fine-tuned to put a story's shuffled sentences back in order, or a baseline."""
    experiment, seed = experiment_of(work, OrderingExperiment), work.workspace.settings.seed
    encoder = work.workspace.hub.fetch(experiment.encoder).folder if experiment.encoder else None
    if experiment.is_baseline:
        yield store_model(work, baseline(experiment.architecture, encoder, experiment.layers, seed), {}, [])
        return
    assert encoder is not None, "the settings require an encoder of all but baselines"
    training, validation = _examples(work, experiment)
    model = trainable_class(experiment.architecture).untrained(encoder, experiment, seed)
    curve = model.fit(
        [row["sentences"] for rows in training.values() for row in rows],
        [puzzle_of(row["story_id"], row["sentences"]) for row in validation],
        experiment,
        seed,
        checkpoint_of(work, "ordering_model"),
    )
    yield store_model(work, model, training, curve)


def _examples(work: Work, experiment: OrderingExperiment) -> tuple[dict[str, list[Row]], list[Row]]:
    """Training stories by source, and validation stories."""
    sources = _sources(work.workspace, work.key)
    if absent := [source for source in experiment.data if source not in sources]:
        work.note(f"Trained without {', '.join(absent)}, for want of that wiki.")

    def stories(source: str, split: str) -> Iterator[Row]:
        for row in work.lake.rows(sources[source]):
            if row["split"] == split and len(row["sentences"]) > 1:
                # A story and its code-switched form share an id, so the source breaks the tie.
                sentences = row["english_sentences" if source == CONTROL else "sentences"]
                yield row | {"id": f"{source}/{row['story_id']}", "sentences": sentences}

    def balanced(rows: Iterable[Row], key: str, limit: int | None, source: str) -> list[Row]:
        available = list(rows)
        if not experiment.balance_lengths:
            return available
        sample = sample_by_length(available, key, limit, work.workspace.settings.seed)
        work.account.drops[f"{source}: over_cap"] += len(available) - len(sample)
        return sample

    caps = experiment.max_examples
    streams = {name: balanced(stories(name, "train"), "story_id", caps.get(name), name) for name in sources}
    training = training_rows(work, streams, "story_id", caps)
    held_out = (row for source in sources for row in stories(source, "validation"))
    return training, validation_rows(
        work, balanced(held_out, "id", experiment.max_validation, "validation"), "id"
    )


def _predictions_recipe(workspace: Workspace, name: str) -> Recipe:
    settings, model = workspace.settings, _model_recipe(workspace, name)
    return Recipe(
        needs=[Address("ordering_model", name), PUZZLES, WORKS],
        gathers=model.gathers,
        settings={
            **model.settings,
            "evaluation.max_stories": settings.evaluation.max_stories,
            f"experiments.{name}.test_sets": _test_sets_of(workspace, name),
        },
    )


@stage(
    _predictions_recipe,
    group="ordering",
    version=2,
    deps=["ordering_model", "ordering_puzzles", "works", "stories", "code_switched_stories"],
    partitions="experiments",
    task="ordering",
)
def ordering_predictions(work: Work) -> Iterator[Row]:
    """The order that an experiment gives each test puzzle whose work it has not seen, and that order's τ."""
    if not work.has_rows("ordering_model", work.key):
        raise DoesNotApply("The model was not trained, so there is nothing to test.")
    puzzles = _chosen_puzzles(work)
    model = load_orderer(work.models.trained("ordering", work.key))
    # One story can be in several test sets, as an English one and its control are.
    distinct = list(dict.fromkeys(tuple(row["sentences"]) for row in puzzles))
    orders: dict[tuple[str, ...], list[int]] = {}
    with progress(f"testing {work.key}", len(distinct)) as advance:
        for chunk in chunks(distinct, PUZZLES_AT_ONCE):
            orders.update(zip(chunk, model.order(chunk), strict=True))
            advance(len(chunk))
    predicted = [orders[tuple(row["sentences"])] for row in puzzles]
    taus = story_taus([row["order"] for row in puzzles], predicted)
    for row, order, tau in zip(puzzles, predicted, taus, strict=True):
        names = {key: row[key] for key in ("id", "test_set", "story_id", "unseen_work")}
        yield {**names, "experiment": work.key, "order": order, "tau": tau}


def _seen_works(work: Work, joined: dict[str, Row]) -> SeenWorks:
    """The model's stories are drawn again, which gives the same ones as long as its inputs are the same."""
    for made, address in ((ordering_model, Address("ordering_model", work.key)), (works, WORKS)):
        if any(
            name.startswith(("input ", "setting "))
            for name in changes(made, address, work.workspace, work.lake)
        ):
            raise TableError(
                f"{address} is stale, so what {work.key} was trained on cannot be told. Materialise it first."
            )
    experiment = experiment_of(work, OrderingExperiment)
    if experiment.is_baseline:
        return SeenWorks([])
    training, validation = _examples(replace(work, account=Account()), experiment)
    seen = [row["story_id"] for row in chain(*training.values(), validation)]
    if lost := sorted(set(seen) - joined.keys()):
        raise TableError(
            f"{work.key} was trained on {lost[0]}, which is no longer in `stories`. "
            "Materialise code_switched_stories first."
        )
    return SeenWorks(map(joined.__getitem__, seen))


def _unseen_puzzles(
    work: Work, names: Iterable[str], available: dict[str, dict[str, Row]]
) -> dict[str, list[Row]]:
    """Each set without the works that this model has seen. `unseen_work` becomes true, or null if unknown."""
    joined = {row["story_id"]: row for row in work.lake.rows(WORKS)}
    seen, chosen = _seen_works(work, joined), {}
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
        work.account.drops.update({f"{name}: {reason}": count for reason, count in drops.items()})
        if not chosen[name]:
            work.note(f"{work.key} has seen every work of {name}, so it is not tested on that.")
    return chosen


def _chosen_puzzles(work: Work) -> list[Row]:
    available, wanted = by_test_set(work.lake.rows(PUZZLES)), _test_sets_of(work.workspace, work.key)
    if USUAL_SETS in wanted:
        usual = (name for name in available if not name.endswith(WHOLE_WIKI))
        wanted = (*work.workspace.wikis, CODE_SWITCHED, *usual, *(n for n in wanted if n != USUAL_SETS))
    limit, chosen = work.workspace.settings.evaluation.max_stories, []
    for name, puzzles in _unseen_puzzles(work, filter(wanted.__contains__, available), available).items():
        chosen += capped(work, puzzles, "story_id", limit, f"{name}: over_cap")
    if empty := [name for name in wanted if name not in available]:
        others = f" There are some for {', '.join(available)}." if available else ""
        work.note(f"There are no test stories for {', '.join(empty)}.{others}")
    if not chosen:
        raise DoesNotApply("There is nothing to test on.")
    return chosen


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    predictions = each("ordering_predictions", settings.experiments_of("ordering"))
    return Recipe(
        gathers=[*models_of(workspace, "ordering"), *predictions],
        settings={"default experiment": settings.default_experiment("ordering")},
    )


@stage(
    _metrics_recipe,
    group="ordering",
    version=3,
    deps=["ordering_model", "ordering_predictions"],
)
def ordering_metrics(work: Work) -> Iterator[Row]:
    """Kendall's τ and the perfect-match ratio of each system on each test set, and paired tests."""
    sources = trained_models(work, "ordering")
    predictions = {name: by_test_set(work.rows("ordering_predictions", name)) for name in sources}
    return evaluate(predictions, sources, work.workspace.settings.default_experiment("ordering"))


STAGES = (ordering_puzzles, ordering_model, ordering_predictions, ordering_metrics)
