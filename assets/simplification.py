"""Complex and simple sentences, the models trained on them, and their scores."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from assets.experiments import (
    checkpoint_of,
    experiment_of,
    model_recipe,
    model_stage,
    store_model,
    training_rows,
    validation_rows,
)
from assets.simplification_metrics import PAIRS, simplification_metrics
from assets.stage import DoesNotApply, Recipe, Work, stage
from glotforge.errors import ConfigError
from glotforge.lake.schemas import Row
from glotforge.simplification.evaluation import REFERENCE
from glotforge.simplification.pairs import pair_rows
from glotforge.simplification.settings import BASELINES, TESTING_KEYS, SimplificationExperiment
from glotforge.simplification.sources import Source, corpus_names, corpus_of, source_of
from glotforge.workspace.datasets import download_missing
from glotforge.workspace.folder import Workspace


def _sources(workspace: Workspace) -> list[Source]:
    return [source_of(workspace, name) for name in corpus_names(workspace)]


def _pairs_recipe(workspace: Workspace, _key: str) -> Recipe:
    sources = _sources(workspace)
    described = {source.name: [source.corpus.language, source.corpus.licence] for source in sources}
    return Recipe(
        settings={"simplification.corpora": described},
        datasets=[file for source in sources for file in source.files],
    )


@stage(_pairs_recipe, group="simplification", version=2)
def simplification_pairs(work: Work) -> Iterator[Row]:
    """Complex sentences with their simplifications, from the corpora of MultiSim and the user's own."""
    sources = _sources(work.workspace)
    if not sources:
        raise DoesNotApply("No corpus is named. List some in simplification.corpora in glotforge.toml.")
    yield from pair_rows(work.workspace, sources, work.account.drops, work.note)


def _model_recipe(workspace: Workspace, name: str) -> Recipe:
    recipe = model_recipe(workspace, name)
    trained = workspace.settings.experiments[name].model_dump(exclude={"default", *TESTING_KEYS})
    settings = {
        **recipe.settings,
        f"experiments.{name}": trained,
        "simplification.beam_size": workspace.settings.simplification.beam_size,
    }
    return replace(recipe, needs=[PAIRS], settings=settings)


def _check_experiment(workspace: Workspace, name: str) -> None:
    from glotforge.simplification.training import check_seq2seq

    experiment = workspace.settings.experiments[name]
    assert isinstance(experiment, SimplificationExperiment)
    if name in (*BASELINES, REFERENCE):
        raise ConfigError(f"experiments.{name} has the name of a baseline. Rename it in glotforge.toml.")
    for corpus in experiment.test or ():
        corpus_of(workspace, corpus)
    for corpus in experiment.data:
        if not experiment.covers(code := corpus_of(workspace, corpus).language):
            raise ConfigError(
                f"experiments.{name} trains on {corpus}, but its languages lack {code}. Add it."
            )
    files = [file for corpus in experiment.data for file in source_of(workspace, corpus).files]
    download_missing(workspace, files, needs_all=True)
    check_seq2seq(experiment.encoder, workspace.hub.fetch(experiment.encoder).folder)


@model_stage(
    _model_recipe,
    "simplification",
    group="simplification",
    version=2,
    deps=[PAIRS.asset],
    check=_check_experiment,
)
def simplification_model(work: Work) -> Iterator[Row]:
    """A T5 or mT5, fine-tuned to simplify sentences."""
    from glotforge.simplification.simplifier import Simplifier
    from glotforge.simplification.training import train_into, tune_copy_penalties

    workspace, experiment = work.workspace, experiment_of(work, SimplificationExperiment)
    sources: dict[str, list[Row]] = {corpus: [] for corpus in experiment.data}
    for row in work.rows(PAIRS.asset):
        if row["corpus"] in sources:
            sources[row["corpus"]].append(row)
    training = training_rows(work, sources, "pair_id", experiment.max_examples)
    validation = validation_rows(work, (row for rows in sources.values() for row in rows), "pair_id")
    workspace.cache_folder.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=workspace.cache_folder) as scratch:
        curve = train_into(
            Path(scratch),
            workspace.hub.fetch(experiment.encoder).folder,
            [row for rows in training.values() for row in rows],
            validation,
            experiment,
            seed=workspace.settings.seed,
            drops=work.account.drops,
            checkpoint=checkpoint_of(work, "simplification_model"),
        )
        simplifier = Simplifier(Path(scratch), workspace)
        tune_copy_penalties(simplifier, validation)
        row = store_model(work, simplifier, training, curve)
    yield row


STAGES = (simplification_pairs, simplification_model, simplification_metrics)
