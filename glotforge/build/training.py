"""What every stage that trains an experiment's model does: choose its examples, and store the result."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.model_card import CARD_FILE, is_local, model_card, public_name
from glotforge.config.experiment import Experiment, experiment_name, seed_of
from glotforge.lake.schema import Row
from glotforge.models.hub import Pretrained
from glotforge.util.folders import replacing_folder
from glotforge.workspace.provenance import UNKNOWN

Kind = TypeVar("Kind", bound=Experiment)
BUNDLED = "pretrained"
"""In a model's folder: each frozen encoder that the hub does not have, in a folder named for its revision."""


class Saveable(Protocol):
    """A trained model."""

    def save(self, folder: Path) -> None: ...


class Training(Generic[Kind]):
    """Of a run, which is by default the partition's own. `seed` trains it; the workspace's draws its data."""

    def __init__(self, context: BuildContext, kind: type[Kind], run: str | None = None) -> None:
        self.context, self.run = context, run or context.key
        self.name, self.seed = experiment_name(self.run), seed_of(self.run, context.settings.seed)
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

    def store(
        self,
        model: Saveable,
        examples: Mapping[str, Sequence[Any]],
        curve: Sequence[Any],
        licences: Mapping[str, str] | None = None,
        frozen: Sequence[Pretrained] = (),
    ) -> Row:
        """Put the model in its folder with its card, and return the row that describes it.

        `licences` are of the sources whose rows name none. `frozen` are the encoders that it still needs.
        """
        context, experiment = self.context, self.experiment
        bases = list(frozen) or list(map(context.workspace.hub.fetch, experiment.pretrained))
        written = experiment.model_dump_json(indent=2)
        for base in filter(is_local, bases):
            private, public = (json.dumps(n, ensure_ascii=False) for n in (base.name, public_name(base)))
            written = written.replace(private, public)
        data = {
            source: (len(rows), _licence(rows, (licences or {}).get(source, UNKNOWN)))
            for source, rows in examples.items()
        }
        card = model_card(self.run, json.loads(written), bases, data, (self.seed, context.settings.seed))
        folder = context.workspace.model_folder(experiment.task, self.run)
        with replacing_folder(folder) as draft:
            model.save(draft)
            (draft / "experiment.json").write_text(written, encoding="utf-8")
            (draft / CARD_FILE).write_text(card, encoding="utf-8")
            for base in filter(is_local, frozen):
                (copy := draft / BUNDLED / base.revision).mkdir(parents=True, exist_ok=True)
                for file in filter(Path.is_file, base.folder.iterdir()):
                    shutil.copyfile(file, copy / file.name)
        # The checksum is the model's own, so that another wording of the card makes nothing stale.
        beside = [folder / CARD_FILE, *folder.glob(f"{BUNDLED}/*/*")]
        own = [path for path in folder.rglob("*") if path.is_file() and path not in beside]
        context.record_files(beside)
        return {
            "experiment": self.run,
            "architecture": experiment.architecture,
            "encoder": experiment.encoder,
            "encoder_revision": self.encoder.revision if experiment.encoder else "",
            "examples": [{"source": source, "count": len(rows)} for source, rows in examples.items()],
            "curve": curve,
            "checksum": context.record_files(own),
        }


def _licence(rows: Sequence[Row], of_source: str) -> str:
    return "; ".join(sorted({row.get("licence") or of_source for row in rows})) or of_source
