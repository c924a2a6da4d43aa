"""Trains the raters, and the jargon tagger."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from assets.experiments import (
    checkpoint_of,
    experiment_of,
    model_recipe,
    model_stage,
    store_model,
    training_rows,
    validation_rows,
)
from assets.stage import DoesNotApply, Recipe, Work
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.readability.corpora import JARGON_FILE, files_of
from glotforge.readability.held_out import FittingData, tested_sources
from glotforge.readability.jargon_file import CATEGORIES
from glotforge.readability.rated import RatedSentence
from glotforge.readability.raters import readability_experiments, vector_cache
from glotforge.readability.settings import JARGON_TAGGER, MEDREADME, PUBLISHED, RATINGS, ReadabilityExperiment
from glotforge.workspace.folder import Workspace

FITTING_SPLITS = ("train", "validation")


class Examples(NamedTuple):
    """What a rater learns from, within its experiment's caps."""

    by_source: dict[str, list[Row]]
    training: list[RatedSentence]
    validation: list[RatedSentence]


def fitting_data(work: Work) -> FittingData:
    """What a stage may learn from. Its recipe must be `with_test_sets`."""
    return FittingData(work.workspace, work.account.drops, work.note)


def with_test_sets(workspace: Workspace, recipe: Recipe) -> Recipe:
    """The recipe of a stage that also reads every test set, to leave its sentences out."""
    sources = tested_sources(workspace)
    files = (file for source in sources for file in files_of(source, "test"))
    return replace(
        recipe,
        gathers=[*recipe.gathers, *([Address(RATINGS)] if RATINGS in sources else [])],
        datasets=list(dict.fromkeys([*recipe.datasets, *files])),
    )


def examples_for(work: Work) -> Examples:
    """The examples of the experiment that `work` is for."""
    experiment, data = experiment_of(work, ReadabilityExperiment), fitting_data(work)
    sources = {
        source: [
            {"id": f"{source}/{split}/{number}", "split": split, "rated": rated}
            for split in FITTING_SPLITS
            for number, rated in enumerate(data.rated(source, split))
        ]
        for source in experiment.data
    }
    training = training_rows(work, sources, "id", experiment.max_examples)
    validation = validation_rows(work, (row for rows in sources.values() for row in rows), "id")
    return Examples(
        training,
        [row["rated"] for rows in training.values() for row in rows],
        [row["rated"] for row in validation],
    )


def recipe_of_model(workspace: Workspace, name: str) -> Recipe:
    """What an experiment's model is made from."""
    experiment = readability_experiments(workspace)[name]
    if experiment.architecture == JARGON_TAGGER:
        return with_test_sets(workspace, model_recipe(workspace, name, datasets=[JARGON_FILE]))
    if experiment.architecture == PUBLISHED:
        recipe = model_recipe(workspace, name)
    else:
        files = [f for source in experiment.data for split in FITTING_SPLITS for f in files_of(source, split)]
        recipe = with_test_sets(workspace, model_recipe(workspace, name, datasets=files))
    settings = {
        **recipe.settings,
        f"experiments.{name}": experiment.model_dump(exclude={"default", "test_languages"}),
    }
    return replace(recipe, settings=settings, models=[*recipe.models, *(experiment.more_encoders or ())])


def _check(workspace: Workspace, name: str) -> None:
    from glotforge.readability.training import check_models

    check_models(readability_experiments(workspace)[name], workspace.hub)


@model_stage(recipe_of_model, "readability", group="readability", version=2, deps=[RATINGS], check=_check)
def readability_model(work: Work) -> Iterator[Row]:
    """A rater of CEFR levels, or a tagger of medical jargon."""
    from glotforge.readability.checkpoint import CheckpointRater
    from glotforge.readability.training import train_rater

    workspace, experiment = work.workspace, experiment_of(work, ReadabilityExperiment)
    if experiment.architecture == JARGON_TAGGER:
        yield _train_tagger(work, experiment)
    elif experiment.architecture == PUBLISHED:
        languages = sorted({code if code in experiment.languages else "en" for code in experiment.data})
        published = CheckpointRater.of_published(workspace.hub.fetch(experiment.encoder), languages)
        yield store_model(work, published, examples={}, curve=[])
    else:
        examples = examples_for(work)
        rater, curve = train_rater(
            experiment,
            examples.training,
            examples.validation,
            workspace.hub,
            seed=workspace.settings.seed,
            cache=vector_cache(workspace.cache_folder),
            checkpoint=checkpoint_of(work, "readability_model"),
        )
        if experiment.train_on_validation:
            work.note(f"It also learned from its {len(examples.validation):,} validation sentences.")
        yield store_model(work, rater, examples.by_source, curve)


def _train_tagger(work: Work, experiment: ReadabilityExperiment) -> Row:
    from glotforge.tagging.tagger import Tagger

    workspace = work.workspace
    if JARGON_FILE.find(workspace) is None:
        raise DoesNotApply(
            f"There is no {JARGON_FILE.folder}/{JARGON_FILE.stem} in the data folder, so no tagger was "
            "trained, and the word-frequency detector finds jargon. Put the authors' file there to train one."
        )
    marked = fitting_data(work).jargon()
    work.account.drops["overlapping_spans"] += sum(each.overlaps for each in marked)
    rows = [{"id": n, "split": each.split, "sentence": each.sentence} for n, each in enumerate(marked)]
    training = training_rows(work, {MEDREADME: rows}, "id", experiment.max_examples)
    seed = workspace.settings.seed
    tagger = Tagger.untrained(
        workspace.hub.fetch(experiment.encoder).folder, experiment, seed, labels=CATEGORIES
    )
    curve = tagger.fit(
        [row["sentence"] for row in training[MEDREADME]],
        [row["sentence"] for row in validation_rows(work, rows, "id")],
        experiment,
        seed,
        checkpoint=checkpoint_of(work, "readability_model"),
    )
    return store_model(work, tagger, training, curve)
