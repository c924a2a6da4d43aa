"""Trains the raters, and the jargon tagger."""

from collections.abc import Iterator
from typing import NamedTuple

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.experiments import (
    checkpoint_of,
    experiment_of,
    model_inputs,
    model_stage,
    store_model,
    training_rows,
    validation_rows,
)
from glotforge.build.inputs import Inputs
from glotforge.config.readability import JARGON_TAGGER, MEDREADME, PUBLISHED, RATINGS, ReadabilityExperiment
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.readability.corpora import JARGON_FILE, files_of, readability_experiments
from glotforge.tasks.readability.held_out import FittingData, tested_sources
from glotforge.tasks.readability.jargon_file import CATEGORIES
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import vector_cache
from glotforge.workspace.folder import Workspace

FITTING_SPLITS = ("train", "validation")
TESTED_SOURCES = "readability test sets"


class Examples(NamedTuple):
    """What a rater learns from, within its experiment's caps."""

    by_source: dict[str, list[Row]]
    training: list[RatedSentence]
    validation: list[RatedSentence]


def fitting_data(context: BuildContext) -> FittingData:
    """What a stage may learn from, if it declares `held_out_inputs`."""
    return FittingData(context.workspace, context.value(TESTED_SOURCES), context.drops, context.note)


def held_out_inputs(workspace: Workspace) -> Inputs:
    """Every test set: to score on it, or to leave its sentences out of training."""
    sources = tested_sources(workspace)
    return Inputs(
        gathers=[PartitionId(RATINGS)] if RATINGS in sources else [],
        datasets=[file for source in sources for file in files_of(source, "test")],
        values={TESTED_SOURCES: sources},
    )


def examples_for(context: BuildContext) -> Examples:
    """The examples of the experiment that `context` is for."""
    experiment, data = experiment_of(context, ReadabilityExperiment), fitting_data(context)
    sources = {
        source: [
            {"id": f"{source}/{split}/{number}", "split": split, "rated": rated}
            for split in FITTING_SPLITS
            for number, rated in enumerate(data.rated(source, split))
        ]
        for source in experiment.data
    }
    training = training_rows(context, sources, "id", experiment.max_examples)
    validation = validation_rows(context, (row for rows in sources.values() for row in rows), "id")
    rated = [row["rated"] for rows in training.values() for row in rows]
    return Examples(training, rated, [row["rated"] for row in validation])


def rater_inputs(workspace: Workspace, name: str) -> Inputs:
    """What an experiment's model is made from."""
    experiment, inputs = readability_experiments(workspace)[name], model_inputs(workspace, name)
    if experiment.architecture == PUBLISHED:
        return inputs
    files = [
        file for source in experiment.data for split in FITTING_SPLITS for file in files_of(source, split)
    ]
    own = Inputs(
        datasets=[JARGON_FILE] if experiment.architecture == JARGON_TAGGER else files,
        models=list(experiment.more_encoders or ()),
    )
    return inputs | held_out_inputs(workspace) | own


def _check(workspace: Workspace, name: str) -> None:
    from glotforge.tasks.readability.training import check_models

    check_models(readability_experiments(workspace)[name], workspace.hub)


@model_stage(rater_inputs, "readability", version=2, deps=[RATINGS], check=_check)
def readability_model(context: BuildContext) -> Iterator[Row]:
    """A rater of CEFR levels, or a tagger of medical jargon."""
    from glotforge.tasks.readability.checkpoint import CheckpointRater
    from glotforge.tasks.readability.training import train_rater

    workspace, experiment = context.workspace, experiment_of(context, ReadabilityExperiment)
    if experiment.architecture == JARGON_TAGGER:
        yield _train_tagger(context, experiment)
    elif experiment.architecture == PUBLISHED:
        languages = sorted({code if code in experiment.languages else "en" for code in experiment.data})
        published = CheckpointRater.of_published(workspace.hub.fetch(experiment.encoder), languages)
        yield store_model(context, published, examples={}, curve=[])
    else:
        examples = examples_for(context)
        rater, curve = train_rater(
            experiment,
            examples.training,
            examples.validation,
            workspace.hub,
            seed=workspace.settings.seed,
            cache=vector_cache(workspace.cache_folder),
            checkpoint=checkpoint_of(context, "readability_model"),
        )
        if experiment.train_on_validation:
            context.note(f"It also learned from its {len(examples.validation):,} validation sentences.")
        yield store_model(context, rater, examples.by_source, curve)


def _train_tagger(context: BuildContext, experiment: ReadabilityExperiment) -> Row:
    from glotforge.tasks.ner.tagger import Tagger

    workspace = context.workspace
    if JARGON_FILE.find(workspace) is None:
        raise DoesNotApply(
            f"There is no {JARGON_FILE.folder}/{JARGON_FILE.stem} in the data folder, so no tagger was "
            "trained, and the word-frequency detector finds jargon. Put the authors' file there to train one."
        )
    marked = fitting_data(context).jargon()
    context.drops["overlapping_spans"] += sum(each.overlaps for each in marked)
    rows = [{"id": n, "split": each.split, "sentence": each.sentence} for n, each in enumerate(marked)]
    training = training_rows(context, {MEDREADME: rows}, "id", experiment.max_examples)
    seed = workspace.settings.seed
    tagger = Tagger.untrained(
        workspace.hub.fetch(experiment.encoder).folder, experiment, seed, labels=CATEGORIES
    )
    curve = tagger.fit(
        [row["sentence"] for row in training[MEDREADME]],
        [row["sentence"] for row in validation_rows(context, rows, "id")],
        experiment,
        seed,
        checkpoint=checkpoint_of(context, "readability_model"),
    )
    return store_model(context, tagger, training, curve)
