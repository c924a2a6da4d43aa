"""What the tasks' model and metrics stages have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from assets.stage import Compute, DoesNotApply, Recipe, RecipeOf, Stage, Work, each, stage
from glotforge.folders import replacing_folder
from glotforge.formats.output import open_output
from glotforge.hashing import digest
from glotforge.iteration import stable_sample
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.models.settings import Experiment, Task
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.folder import Workspace

Kind = TypeVar("Kind", bound=Experiment)


class Saveable(Protocol):
    """A trained model."""

    def save(self, folder: Path) -> None: ...


def model_recipe(
    workspace: Workspace, name: str, gathers: Sequence[Address] = (), datasets: Sequence[DataFile] = ()
) -> Recipe:
    """The recipe of an experiment's model. Whether it is the default does not change it."""
    experiment = workspace.settings.experiments[name]
    return Recipe(
        gathers=gathers,
        datasets=datasets,
        settings={
            "seed": workspace.settings.seed,
            f"experiments.{name}": experiment.model_dump(exclude={"default", *experiment.TESTING_KEYS}),
        },
        models=[experiment.encoder] if experiment.encoder else [],
    )


def model_stage(recipe: RecipeOf, task: Task, **options: Any) -> Callable[[Compute], Stage]:
    """Declare a stage that trains one model for each experiment of `task`."""
    return stage(recipe, partitions="experiments", task=task, **{"check": check_encoder_of, **options})


def check_encoder_of(workspace: Workspace, name: str) -> None:
    """Refuse an encoder that the experiment cannot use."""
    from glotforge.models.loading import check_encoder

    experiment = workspace.settings.experiments[name]
    check_encoder(experiment.encoder, workspace.hub.fetch(experiment.encoder).folder, experiment.layers)


def models_of(workspace: Workspace, task: Task) -> list[Address]:
    """The partitions that hold a task's models."""
    return each(f"{task}_model", workspace.settings.experiments_of(task))


def experiment_of(work: Work, kind: type[Kind]) -> Kind:
    """The settings of the experiment being trained."""
    experiment = work.workspace.settings.experiments[work.key]
    assert isinstance(experiment, kind), "a model stage is given only its own task's experiments"
    return experiment


def checkpoint_of(work: Work, asset: str) -> Path:
    """Where training saves its progress. The fingerprint names it, so other settings never resume from it."""
    return (
        work.workspace.cache_folder / "checkpoints" / f"{asset}-{work.key}" / f"{digest(work.fingerprint)}.pt"
    )


def capped(work: Work, rows: Iterable[Row], id_column: str, limit: int | None, reason: str) -> list[Row]:
    """A stable sample of at most `limit` rows. The rest are counted under `reason`."""
    available = list(rows)
    sample = stable_sample(available, id_column, limit, work.workspace.settings.seed)
    work.account.drops[reason] += len(available) - len(sample)
    return sample


def capped_positions(work: Work, positions: Iterable[int], limit: int | None, reason: str) -> list[int]:
    """The same, for the sentences of a file, which have no ids."""
    rows = ({"position": position} for position in positions)
    return [row["position"] for row in capped(work, rows, "position", limit, reason)]


def training_rows(
    work: Work, sources: Mapping[str, Iterable[Row]], id_column: str, caps: Mapping[str, int | None]
) -> dict[str, list[Row]]:
    """Each source's training split, within its cap."""
    chosen = {}
    for source, rows in sources.items():
        training = (row for row in rows if row["split"] == "train")
        chosen[source] = capped(work, training, id_column, caps.get(source), f"{source}: over_cap")
        if not chosen[source]:
            work.note(f"{source} has no training examples.")
    if not any(chosen.values()):
        raise DoesNotApply("There is nothing to train on, so no model was trained.")
    return chosen


def validation_rows(work: Work, rows: Iterable[Row], id_column: str) -> list[Row]:
    """The validation split, within the experiment's cap."""
    held_out = (row for row in rows if row["split"] == "validation")
    chosen = capped(
        work, held_out, id_column, experiment_of(work, Experiment).max_validation, "validation: over_cap"
    )
    if not chosen:
        work.note("There is no validation data, so nothing was selected on it.")
    return chosen


def store_model(
    work: Work, model: Saveable, examples: Mapping[str, Sequence[Any]], curve: Sequence[Any]
) -> Row:
    """Put the model in its folder, and return the row that describes it."""
    workspace, experiment = work.workspace, experiment_of(work, Experiment)
    folder = workspace.model_folder(experiment.task, work.key)
    with replacing_folder(folder) as staged:
        model.save(staged)
        with open_output(staged / "experiment.json") as file:
            file.write(experiment.model_dump_json(indent=2, exclude={"default", *experiment.TESTING_KEYS}))
    return {
        "experiment": work.key,
        "architecture": experiment.architecture,
        "encoder": experiment.encoder,
        "encoder_revision": workspace.hub.fetch(experiment.encoder).revision if experiment.encoder else "",
        "examples": [{"source": source, "count": len(rows)} for source, rows in examples.items()],
        "curve": curve,
        "checksum": record_files(work, folder),
    }


def record_files(work: Work, folder: Path) -> str:
    """Keep each file's checksum with the commit, so that damage makes it stale. Returns one for them all."""
    workspace = work.workspace
    files = {
        path.relative_to(workspace.root).as_posix(): workspace.checksums.of(path) for path in folder.iterdir()
    }
    work.account.artifacts.update(sorted(files.items()))
    return digest(files)


def trained_models(work: Work, task: Task) -> dict[str, set[str]]:
    """Each experiment that has a model, and the sources that it really had examples from."""
    trained = {
        row["experiment"]: {example["source"] for example in row["examples"] if example["count"]}
        for address in models_of(work.workspace, task)
        for row in work.lake.rows(address)
    }
    if not trained:
        raise DoesNotApply(f"There is no trained {task} model to test.")
    return trained
