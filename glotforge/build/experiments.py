"""What the tasks' model and metrics stages have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.inputs import Inputs, each, keys_under
from glotforge.build.stage import Compute, InputsOf, Stage, stage
from glotforge.config.experiment import Experiment, Task
from glotforge.formats.output import open_output
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.util.folders import replacing_folder
from glotforge.util.hashing import digest
from glotforge.util.iteration import stable_sample
from glotforge.workspace.folder import Workspace

Kind = TypeVar("Kind", bound=Experiment)


class Saveable(Protocol):
    """A trained model."""

    def save(self, folder: Path) -> None: ...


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
    return stage(inputs, partitions="experiments", task=task, **{"check": check_encoder_of, **options})


def check_encoder_of(workspace: Workspace, name: str) -> None:
    """Refuse an encoder that the experiment cannot use."""
    from glotforge.models.loading import check_encoder

    experiment = workspace.settings.experiments[name]
    check_encoder(experiment.encoder, workspace.hub.fetch(experiment.encoder).folder, experiment.layers)


def models_of(workspace: Workspace, task: Task) -> list[PartitionId]:
    """The partitions that hold a task's models."""
    return each(f"{task}_model", workspace.settings.experiments_of(task))


def experiment_of(context: BuildContext, kind: type[Kind]) -> Kind:
    """The settings of the experiment being trained."""
    experiment = context.settings.experiments[context.key]
    assert isinstance(experiment, kind), "a model stage is given only its own task's experiments"
    return experiment


def checkpoint_of(context: BuildContext, asset: str) -> Path:
    """Where training saves its progress. The fingerprint names it, so other settings never resume from it."""
    return (
        context.workspace.cache_folder
        / "checkpoints"
        / f"{asset}-{context.key}"
        / f"{digest(context.fingerprint)}.pt"
    )


def capped(
    context: BuildContext, rows: Iterable[Row], id_column: str, limit: int | None, reason: str
) -> list[Row]:
    """A stable sample of at most `limit` rows. The rest are counted under `reason`."""
    available = list(rows)
    sample = stable_sample(available, id_column, limit, context.settings.seed)
    context.drops[reason] += len(available) - len(sample)
    return sample


def capped_positions(
    context: BuildContext, positions: Iterable[int], limit: int | None, reason: str
) -> list[int]:
    """The same, for the sentences of a file, which have no ids."""
    rows = ({"position": position} for position in positions)
    return [row["position"] for row in capped(context, rows, "position", limit, reason)]


def training_rows(
    context: BuildContext,
    sources: Mapping[str, Iterable[Row]],
    id_column: str,
    caps: Mapping[str, int | None],
) -> dict[str, list[Row]]:
    """Each source's training split, within its cap."""
    chosen = {}
    for source, rows in sources.items():
        training = (row for row in rows if row["split"] == "train")
        chosen[source] = capped(context, training, id_column, caps.get(source), f"{source}: over_cap")
        if not chosen[source]:
            context.note(f"{source} has no training examples.")
    if not any(chosen.values()):
        raise DoesNotApply("There is nothing to train on, so no model was trained.")
    return chosen


def validation_rows(context: BuildContext, rows: Iterable[Row], id_column: str) -> list[Row]:
    """The validation split, within the experiment's cap."""
    held_out = (row for row in rows if row["split"] == "validation")
    chosen = capped(
        context,
        held_out,
        id_column,
        experiment_of(context, Experiment).max_validation,
        "validation: over_cap",
    )
    if not chosen:
        context.note("There is no validation data, so nothing was selected on it.")
    return chosen


def store_model(
    context: BuildContext, model: Saveable, examples: Mapping[str, Sequence[Any]], curve: Sequence[Any]
) -> Row:
    """Put the model in its folder, and return the row that describes it."""
    workspace, experiment = context.workspace, experiment_of(context, Experiment)
    folder = workspace.model_folder(experiment.task, context.key)
    with replacing_folder(folder) as staged:
        model.save(staged)
        with open_output(staged / "experiment.json") as file:
            file.write(experiment.model_dump_json(indent=2))
    return {
        "experiment": context.key,
        "architecture": experiment.architecture,
        "encoder": experiment.encoder,
        "encoder_revision": workspace.hub.fetch(experiment.encoder).revision if experiment.encoder else "",
        "examples": [{"source": source, "count": len(rows)} for source, rows in examples.items()],
        "curve": curve,
        "checksum": record_files(context, folder),
    }


def record_files(context: BuildContext, folder: Path) -> str:
    """Keep each file's checksum with the commit, so that damage makes it stale. Returns one for them all."""
    workspace = context.workspace
    files = {
        path.relative_to(workspace.root).as_posix(): workspace.checksums.of(path) for path in folder.iterdir()
    }
    context.statistics.artifacts.update(sorted(files.items()))
    return digest(files)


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
