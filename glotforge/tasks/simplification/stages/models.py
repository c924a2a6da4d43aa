"""Complex and simple sentences, and the models trained on them."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, stage
from glotforge.build.experiments import model_inputs, model_stage
from glotforge.config.simplification import SimplificationExperiment
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.simplification.pairs import pair_rows
from glotforge.tasks.simplification.sources import corpus_names, corpus_of, source_of
from glotforge.util.errors import ConfigError
from glotforge.workspace.datasets import download_missing
from glotforge.workspace.folder import Workspace

PAIRS = PartitionId("simplification_pairs")
_CORPORA = "simplification.corpora"


def _pairs_inputs(workspace: Workspace, _key: str) -> Inputs:
    sources = [source_of(workspace, name) for name in corpus_names(workspace)]
    return Inputs(
        settings=["simplification.layout", "simplification.folders"],
        datasets=[file for source in sources for file in source.files],
        values={_CORPORA: [source.name for source in sources]},
    )


@stage(_pairs_inputs, version=2)
def simplification_pairs(context: BuildContext) -> Iterator[Row]:
    """Complex sentences with their simplifications, from the corpora of MultiSim and the user's own."""
    sources = [source_of(context.workspace, name) for name in context.value(_CORPORA)]
    if not sources:
        raise DoesNotApply("No corpus is named. List some in simplification.corpora in glotforge.toml.")
    yield from pair_rows(context.workspace, sources, context.drops, context.note)


def _model_inputs(workspace: Workspace, name: str) -> Inputs:
    return model_inputs(workspace, name) | Inputs(needs=[PAIRS], settings=["simplification.beam_size"])


def _check_experiment(workspace: Workspace, name: str) -> None:
    from glotforge.tasks.simplification.training import check_seq2seq

    experiment = workspace.settings.experiments[name]
    assert isinstance(experiment, SimplificationExperiment)
    for corpus in experiment.data:
        if not experiment.covers(code := corpus_of(workspace, corpus).language):
            raise ConfigError(
                f"experiments.{name} trains on {corpus}, but its languages lack {code}. Add it."
            )
    files = [file for corpus in experiment.data for file in source_of(workspace, corpus).files]
    download_missing(workspace, files, needs_all=True)
    check_seq2seq(experiment.encoder, workspace.hub.fetch(experiment.encoder).folder)


@model_stage(_model_inputs, "simplification", version=2, deps=[PAIRS.asset], check=_check_experiment)
def simplification_model(context: BuildContext) -> Iterator[Row]:
    """A T5 or mT5, fine-tuned to simplify sentences."""
    from glotforge.tasks.simplification.simplifier import Simplifier
    from glotforge.tasks.simplification.training import train_into, tune_copy_penalties

    training = Training(context, SimplificationExperiment)
    workspace, experiment = context.workspace, training.experiment
    pairs = [row for row in context.rows(PAIRS.asset) if row["corpus"] in experiment.data]
    sources = {corpus: [row for row in pairs if row["corpus"] == corpus] for corpus in experiment.data}
    chosen = training.rows(sources, "pair_id")
    validation = training.validation_rows(pairs, "pair_id")
    workspace.cache_folder.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=workspace.cache_folder) as scratch:
        curve = train_into(
            Path(scratch),
            training.encoder.folder,
            [row for rows in chosen.values() for row in rows],
            validation,
            experiment,
            seed=training.seed,
            drops=context.drops,
            checkpoint=context.checkpoint,
        )
        simplifier = Simplifier(Path(scratch), workspace)
        tune_copy_penalties(simplifier, validation)
        row = training.store(simplifier, chosen, curve)
    yield row
