"""What every stage that trains an experiment's model does: choose its examples, and store the result."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.config.experiment import Experiment
from glotforge.lake.schema import Row
from glotforge.models.hub import Pretrained
from glotforge.util.folders import replacing_folder

Kind = TypeVar("Kind", bound=Experiment)


class Saveable(Protocol):
    """A trained model."""

    def save(self, folder: Path) -> None: ...


class Training(Generic[Kind]):
    """Of the experiment `name`, which is by default the partition's own."""

    def __init__(self, context: BuildContext, kind: type[Kind], name: str | None = None) -> None:
        self.context, self.name, self.seed = context, name or context.key, context.settings.seed
        experiment = context.settings.experiments[self.name]
        assert isinstance(experiment, kind), "a stage is given only its own task's experiments"
        self.experiment: Kind = experiment

    @property
    def encoder(self) -> Pretrained:
        """The model that it starts from."""
        return self.context.workspace.hub.fetch(self.experiment.encoder)

    def rows(
        self,
        sources: Mapping[str, Iterable[Row]],
        id_column: str,
        caps: Mapping[str, int | None] | None = None,
    ) -> dict[str, list[Row]]:
        """Each source's training split, within the experiment's cap on it, or else that in `caps`."""
        chosen, caps = {}, {**(caps or {}), **self.experiment.max_examples}
        for source, rows in sources.items():
            training = (row for row in rows if row["split"] == "train")
            chosen[source] = self.context.capped(training, id_column, caps.get(source), f"{source}: over_cap")
            if not chosen[source]:
                self.context.note(f"{source} has no training examples.")
        if not any(chosen.values()):
            raise DoesNotApply("There is nothing to train on, so no model was trained.")
        return chosen

    def validation_rows(self, rows: Iterable[Row], id_column: str) -> list[Row]:
        """The validation split, within the experiment's cap."""
        held_out = (row for row in rows if row["split"] == "validation")
        chosen = self.context.capped(
            held_out, id_column, self.experiment.max_validation, "validation: over_cap"
        )
        if not chosen:
            self.context.note("There is no validation data, so nothing was selected on it.")
        return chosen

    def store(self, model: Saveable, examples: Mapping[str, Sequence[Any]], curve: Sequence[Any]) -> Row:
        """Put the model in its folder, and return the row that describes it."""
        experiment = self.experiment
        folder = self.context.workspace.model_folder(experiment.task, self.name)
        with replacing_folder(folder) as draft:
            model.save(draft)
            (draft / "experiment.json").write_text(experiment.model_dump_json(indent=2), encoding="utf-8")
        return {
            "experiment": self.name,
            "architecture": experiment.architecture,
            "encoder": experiment.encoder,
            "encoder_revision": self.encoder.revision if experiment.encoder else "",
            "examples": [{"source": source, "count": len(rows)} for source, rows in examples.items()],
            "curve": curve,
            "checksum": self.context.record_files(folder.iterdir()),
        }
