"""Sentence-ordering models and their scores."""

from collections.abc import Iterator

from assets.experiments import (
    capped,
    experiment_of,
    model_recipe,
    model_stage,
    models_of,
    store_model,
    trained_models,
    training_rows,
    validation_rows,
)
from assets.stage import Recipe, Work, each, stage
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.metrics.ordering import ordering_scores
from glotforge.metrics.results import Trial
from glotforge.ordering.settings import OrderingExperiment
from glotforge.ordering.shuffles import puzzle_of
from glotforge.progress import progress
from glotforge.workspace.folder import CODE_SWITCHED, Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

SWITCHED_STORIES = Address("code_switched_stories")
CONTROL = "code-switched-control"


def _sources(workspace: Workspace, name: str) -> dict[str, Address]:
    return {
        source: SWITCHED_STORIES if source == CODE_SWITCHED else Address("stories", source)
        for source in workspace.settings.experiments[name].data
        if source in (CODE_SWITCHED, *workspace.wikis)
    }


def _model_recipe(workspace: Workspace, name: str) -> Recipe:
    return model_recipe(workspace, name, gathers=list(_sources(workspace, name).values()))


@model_stage(
    _model_recipe, "ordering", group="ordering", version=1, deps=["stories", "code_switched_stories"]
)
def ordering_model(work: Work) -> Iterator[Row]:
    """An encoder fine-tuned to put a story's shuffled sentences back in order."""
    from glotforge.ordering.one_pass import OnePassOrderer

    experiment, seed = experiment_of(work, OrderingExperiment), work.workspace.settings.seed
    sources = _sources(work.workspace, work.key)
    if absent := [source for source in experiment.data if source not in sources]:
        work.note(f"Trained without {', '.join(absent)}, for want of that wiki.")
    streams = {source: work.lake.rows(at) for source, at in sources.items()}
    training = training_rows(work, streams, "story_id", experiment.max_examples)
    # A story and its code-switched form share an id, so the source breaks the tie.
    candidates = (
        row | {"id": f"{source}/{row['story_id']}"}
        for source, at in sources.items()
        for row in work.lake.rows(at)
    )
    validation = [
        puzzle_of(row["story_id"], row["sentences"]) for row in validation_rows(work, candidates, "id")
    ]

    model = OnePassOrderer.untrained(work.workspace.hub.fetch(experiment.encoder).folder, experiment, seed)
    curve = model.fit(
        [row["sentences"] for rows in training.values() for row in rows], validation, experiment, seed
    )
    yield store_model(work, model, training, curve)


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    return Recipe(
        gathers=[*models_of(workspace, "ordering"), *each("stories", workspace.wikis), SWITCHED_STORIES],
        settings={"seed": settings.seed, "evaluation.max_stories": settings.evaluation.max_stories},
    )


def _test_sets(work: Work) -> dict[str, list[Row]]:
    test_sets = {}
    limit = work.workspace.settings.evaluation.max_stories
    wikis = {code: Address("stories", code) for code in work.workspace.wikis}
    for name, address in {**wikis, CODE_SWITCHED: SWITCHED_STORIES}.items():
        rows = (
            row for row in work.lake.rows(address) if row["split"] == "test" and len(row["sentences"]) > 1
        )
        test_sets[name] = capped(work, rows, "story_id", limit, f"{name}: over_cap")
    if empty := [name for name, rows in test_sets.items() if not rows]:
        work.note(f"There are no test stories for {', '.join(empty)}.")
    test_sets[CONTROL] = [row | {"sentences": row["english_sentences"]} for row in test_sets[CODE_SWITCHED]]
    return {name: rows for name, rows in test_sets.items() if rows}


@stage(
    _metrics_recipe, group="ordering", version=1, deps=["ordering_model", "stories", "code_switched_stories"]
)
def ordering_metrics(work: Work) -> Iterator[Row]:
    """Kendall's τ and the perfect-match ratio of each model on each test set, stratified by story length."""
    trained, test_sets = trained_models(work, "ordering"), _test_sets(work)
    for experiment, sources in trained.items():
        model = work.models.orderer(experiment)
        with progress(f"testing {experiment}", sum(map(len, test_sets.values()))) as advance:
            for name, rows in test_sets.items():
                puzzles = [puzzle_of(row["story_id"], row["sentences"]) for row in rows]
                gold = [puzzle.order for puzzle in puzzles]
                predicted = model.order([puzzle.sentences for puzzle in puzzles])
                trial = Trial(experiment, name, (SOURCE_LANGUAGE if name == CONTROL else name) in sources)
                yield from trial.ordering(ordering_scores(gold, predicted))
                if unseen := [n for n, row in enumerate(rows) if _is_an_unseen_work(work, name, row)]:
                    scores = ordering_scores([gold[n] for n in unseen], [predicted[n] for n in unseen])
                    yield from trial.ordering_summary(scores, "unseen works")
                advance(len(rows))


def _is_an_unseen_work(work: Work, test_set: str, story: Row) -> bool:
    """Only zero-shot test sets hold works that other languages train on, so only they get this subset."""
    return test_set in work.workspace.settings.stories.zero_shot and story["trainable_elsewhere"] is False


STAGES = (ordering_model, ordering_metrics)
