"""Declares the stages that train an experiment's model, and those that use it or a language model."""

from collections.abc import Callable, Sequence
from typing import Any

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.inputs import Inputs, each, keys_under
from glotforge.build.partitions import experiments_of
from glotforge.build.stages import Compute, InputsOf, Stage, stage
from glotforge.config.experiment import Task
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace


def model_inputs(workspace: Workspace, name: str) -> Inputs:
    """What every model is made from. Where it is tested, and whether it is the default, do not change it."""
    encoder = workspace.settings.experiments[name].encoder
    return Inputs(settings=["seed", *_training_keys(workspace, name)], models=[encoder] if encoder else [])


def trained_inputs(workspace: Workspace, task: Task, names: Sequence[str] | None = None) -> Inputs:
    """For a stage that uses some of a task's trained models, or else tests them all."""
    if names is not None:
        keys = [key for name in names for key in _training_keys(workspace, name)]
        return Inputs(gathers=each(f"{task}_model", names), settings=keys)
    tested = {name: workspace.settings.experiments[name] for name in workspace.settings.experiments_of(task)}
    keys = [
        f"experiments.{name}.{key}" for name, experiment in tested.items() for key in experiment.TESTING_KEYS
    ]
    return trained_inputs(workspace, task, list(tested)) | Inputs(settings=keys)


def _training_keys(workspace: Workspace, name: str) -> list[str]:
    experiment = workspace.settings.experiments[name]
    return keys_under(f"experiments.{name}", experiment, but=["default", *experiment.TESTING_KEYS])


def model_stage(inputs: InputsOf, task: Task, **options: Any) -> Callable[[Compute], Stage]:
    """Declare a stage that trains one model for each experiment of `task`."""
    options = {"check": check_encoder_of, **options}
    return stage(inputs, partitions=experiments_of(task), occupies="device", trains=True, **options)


def check_encoder_of(workspace: Workspace, name: str) -> None:
    """Refuse an encoder that the experiment cannot use."""
    from glotforge.models.loading import check_encoder

    experiment = workspace.settings.experiments[name]
    if experiment.encoder:
        check_encoder(experiment.encoder, workspace.hub.fetch(experiment.encoder).folder, experiment.layers)


def models_of(workspace: Workspace, task: Task) -> list[PartitionId]:
    """The partitions that hold a task's models."""
    return each(f"{task}_model", workspace.settings.experiments_of(task))


def trained_models(context: BuildContext, task: Task) -> dict[str, set[str]]:
    """Each experiment that has a model, and the sources that it really had examples from."""
    trained = {
        row["experiment"]: {example["source"] for example in row["examples"] if example["count"]}
        for partition in models_of(context.workspace, task)
        for row in context.lake.rows(partition)
    }
    if not trained:
        raise DoesNotApply(f"There is no trained {task} model to test.")
    return trained


def llm_inputs(workspace: Workspace, task: Task) -> Inputs:
    """The task's language models: their settings, and the weights of those that run on this machine."""
    llm = workspace.settings.llm
    names = llm.for_task(task)
    return Inputs(
        settings=[f"llm.models.{name}" for name in names or ["(none)"]],  # The table is seen even if empty.
        models=[llm.models[name].model for name in names if llm.models[name].url is None],
    )


def warn_of_missing_keys(workspace: Workspace, task: Task) -> None:
    """For a stage's `check`, so that the user hears at the start of a run. Stored answers need no key."""
    llm = workspace.settings.llm
    for name in llm.for_task(task):
        try:
            llm.models[name].read_key(name)
        except ModelError as error:
            notice(f"{error} Without it, only stored answers can be used.")
