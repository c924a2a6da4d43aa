"""Trains the raters, and the jargon tagger."""

from collections.abc import Iterator
from typing import NamedTuple

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training
from glotforge.build.experiments import model_inputs, model_stage
from glotforge.config.experiment import PUBLISHED
from glotforge.config.readability import FINE_TUNED, JARGON_TAGGER, MEDREADME, RATINGS, ReadabilityExperiment
from glotforge.download.catalogue import DATASETS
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


def examples_for(training: Training[ReadabilityExperiment]) -> Examples:
    """An experiment's examples."""
    experiment, data = training.experiment, fitting_data(training.context)
    sources = {
        source: [
            {"id": f"{source}/{split}/{number}", "split": split, "rated": rated}
            for split in FITTING_SPLITS
            for number, rated in enumerate(data.rated(source, split))
        ]
        for source in experiment.data
    }
    chosen = training.rows(sources, "id")
    validation = training.validation_rows((row for rows in sources.values() for row in rows), "id")
    rated = [row["rated"] for rows in chosen.values() for row in rows]
    return Examples(chosen, rated, [row["rated"] for row in validation])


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

    training = Training(context, ReadabilityExperiment)
    workspace, experiment = context.workspace, training.experiment
    if experiment.architecture == JARGON_TAGGER:
        yield _train_tagger(training)
    elif experiment.architecture == PUBLISHED:
        languages = sorted({code if code in experiment.languages else "en" for code in experiment.data})
        published = CheckpointRater.of_published(training.encoder, languages or None)
        yield training.store(published, examples={}, curve=[])
    else:
        examples = examples_for(training)
        rater, curve = train_rater(
            experiment,
            examples.training,
            examples.validation,
            workspace.hub,
            seed=training.seed,
            cache=vector_cache(workspace.cache_folder),
            checkpoint=context.checkpoint,
        )
        if experiment.train_on_validation:
            context.note(f"It also learned from its {len(examples.validation):,} validation sentences.")
        names = [experiment.encoder, *(experiment.more_encoders or ())]
        frozen = [] if experiment.architecture == FINE_TUNED else list(map(workspace.hub.fetch, names))
        yield training.store(rater, examples.by_source, curve, _licences(experiment), frozen)


def _licences(experiment: ReadabilityExperiment) -> dict[str, str]:
    datasets = {source: [file.dataset for file in files_of(source, "train")] for source in experiment.data}
    return {
        source: DATASETS[names[0]].licence
        for source, names in datasets.items()
        if names and names[0] in DATASETS
    }


def _train_tagger(training: Training[ReadabilityExperiment]) -> Row:
    from glotforge.tasks.ner.tagger import Tagger

    context, experiment, seed = training.context, training.experiment, training.seed
    if JARGON_FILE.find(context.workspace) is None:
        raise DoesNotApply(
            f"There is no {JARGON_FILE.folder}/{JARGON_FILE.stem} in the data folder, so no tagger was "
            "trained, and the word-frequency detector finds jargon. Put the authors' file there to train one."
        )
    marked = fitting_data(context).jargon()
    context.drops["overlapping_spans"] += sum(each.overlaps for each in marked)
    rows = [{"id": n, "split": each.split, "sentence": each.sentence} for n, each in enumerate(marked)]
    chosen = training.rows({MEDREADME: rows}, "id")
    tagger = Tagger.untrained(training.encoder.folder, experiment, seed, labels=CATEGORIES)
    curve = tagger.fit(
        [row["sentence"] for row in chosen[MEDREADME]],
        [row["sentence"] for row in training.validation_rows(rows, "id")],
        experiment,
        seed,
        checkpoint=context.checkpoint,
    )
    return training.store(tagger, chosen, curve, _licences(experiment))
