"""Declares the stages that train an experiment's model, and those that use it or a language model."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from glotforge.build.context import BuildContext
from glotforge.build.inputs import Inputs, each, keys_under
from glotforge.build.partitions import Partitions
from glotforge.build.stages import Compute, Hook, InputsOf, Stage, stage
from glotforge.config.experiment import Task, experiment_name
from glotforge.lake.schema import Row
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace

_OF_GIVEN_SYSTEMS = ("path", "entry", "prompt")


def runs_of(task: Task) -> Partitions:
    """Each seed of each of a task's experiments."""

    def keys(workspace: Workspace) -> list[str]:
        settings = workspace.settings
        return [run for name in settings.experiments_of(task) for run in settings.runs_of(name)]

    return Partitions(f"{task}_experiments", keys, "experiments")


def model_inputs(workspace: Workspace, name: str) -> Inputs:
    """What every model is made from. Its tests, its other seeds and being the default do not change it."""
    models = workspace.settings.experiments[name].pretrained
    return Inputs(settings=["seed", *_training_keys(workspace, name)], models=models)


def given_inputs(workspace: Workspace, name: str) -> Inputs:
    """What says which system an experiment is, if it is only scored."""
    experiment = workspace.settings.experiments[name]
    keys = [f"experiments.{name}.{key}" for key in ("task", "architecture", "encoder", *_OF_GIVEN_SYSTEMS)]
    return Inputs(settings=keys, models=[experiment.encoder] if experiment.encoder else [])


def trained_inputs(workspace: Workspace, task: Task, names: Sequence[str]) -> Inputs:
    """For a stage that uses some of a task's trained models: one run of each."""
    keys = [key for name in names for key in _training_keys(workspace, name)]
    return Inputs(gathers=each(f"{task}_model", map(workspace.settings.first_run, names)), settings=keys)


def _training_keys(workspace: Workspace, name: str) -> list[str]:
    experiment = workspace.settings.experiments[name]
    others = ["default", "seeds", *_OF_GIVEN_SYSTEMS, *experiment.TESTING_KEYS]
    return keys_under(f"experiments.{name}", experiment, but=others)


def model_stage(
    inputs: InputsOf, task: Task, check: Hook | None = None, **options: Any
) -> Callable[[Compute], Stage]:
    """Declare a stage that trains one model for each run. `inputs` and `check` get its experiment's name.

    A system that is only scored reaches none of the three. Its row just says what it is.
    """

    def inputs_of(workspace: Workspace, run: str) -> Inputs:
        name = experiment_name(run)
        return (given_inputs if workspace.settings.experiments[name].is_scored_only else inputs)(
            workspace, name
        )

    def checked(workspace: Workspace, run: str) -> None:
        if not workspace.settings.experiments[name := experiment_name(run)].is_scored_only:
            (check or check_encoder_of)(workspace, name)

    def declare(train: Compute) -> Stage:
        @wraps(train)
        def compute(context: BuildContext) -> Iterable[Row]:
            experiment = context.settings.experiments[experiment_name(context.key)]
            if not experiment.is_scored_only:
                return train(context)
            revision = context.workspace.hub.fetch(experiment.encoder).revision if experiment.encoder else ""
            names = {"experiment": context.key, "architecture": experiment.architecture}
            encoder = {"encoder": experiment.encoder, "encoder_revision": revision}
            return [names | encoder | {"examples": [], "curve": [], "checksum": ""}]

        own = {"partitions": runs_of(task), "check": checked, "occupies": "device", "trains": True}
        return stage(inputs_of, **own | options)(compute)

    return declare


def check_encoder_of(workspace: Workspace, name: str) -> None:
    """Refuse an encoder that the experiment cannot use."""
    from glotforge.models.loading import check_encoder

    experiment = workspace.settings.experiments[name]
    if experiment.encoder:
        check_encoder(experiment.encoder, workspace.hub.fetch(experiment.encoder).folder, experiment.layers)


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
