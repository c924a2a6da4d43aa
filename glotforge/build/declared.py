"""A workspace that holds only what a stage declared, so that its fingerprint cannot miss an input."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from glotforge.build.inputs import Inputs
from glotforge.build.stages import Stages
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.store import Lake, PinnedLake
from glotforge.languages.schema import Language
from glotforge.models.hub import Hub, Pretrained
from glotforge.wikipedia.sources import WikiFile
from glotforge.workspace.folder import Workspace


class Undeclared(LookupError):
    """A mistake in a stage's code: it asked for what is not among its inputs."""


def narrowed(value: Any, keys: Iterable[str]) -> Any:
    """A copy of a section that has these dotted keys and its operational ones, and no other attribute."""
    below = defaultdict(list)
    for key in keys:
        name, _, rest = key.partition(".")
        below[name].append(rest)

    def part(name: str, item: Any) -> Any:
        is_table = isinstance(item, BaseModel | dict)
        is_whole = "" in below[name] or not (below[name] or getattr(item, "OPERATIONAL", None))
        return item if is_whole or not is_table else narrowed(item, below[name])

    if isinstance(value, dict):
        return {name: part(name, item) for name, item in value.items() if name in below}
    copy = value.model_copy()
    vars(copy).clear()
    vars(copy).update(
        {name: part(name, item) for name, item in value if name in (*below, *value.OPERATIONAL)}
    )
    return copy


def declared_workspace(
    stages: Stages, partition: PartitionId, inputs: Inputs, whole: Workspace, lake: Lake
) -> Workspace:
    """Its wikis, targets and experiments are those of the declared partitions."""
    partitions = {partition, *inputs.partitions}
    wikis, targets, experiments = (
        sorted({str(other.key) for other in partitions if stages[other.asset].kind == kind})
        for kind in ("wikis", "targets", "experiments")
    )
    settings = narrowed(
        whole.settings, [*inputs.settings, *(f"experiments.{name}.task" for name in experiments)]
    )
    for name, keys in (("targets", tuple(targets)), ("experiments", {})):
        vars(settings).setdefault(name, keys)
    hub, models = whole.hub, (*inputs.models, *inputs.tokenizers)
    declared = _Declared(whole.root, settings, whole.tables, _whole=whole, _inputs=inputs)
    vars(declared).update(  # These are cached properties.
        lake=_DeclaredLake(lake, partitions),
        hub=_DeclaredHub(hub.base, hub.checksums, hub.pins, models),
        wikis=whole.wikis if "wikis" in inputs.settings else wikis,
    )
    return declared


@dataclass(frozen=True, kw_only=True)
class _Declared(Workspace):
    _whole: Workspace
    _inputs: Inputs

    def language(self, code: str) -> Language:
        language = self._whole.language(code)
        keys = self._inputs.language_keys if {code, language.code} & {*self._inputs.languages} else ()
        return narrowed(language, ["code", "name", *keys])  # Messages need the name.

    def wiki_files(self, code: str) -> list[WikiFile]:
        return [file for file in self._whole.wiki_files(code) if file.path in self._inputs.files]

    def dataset_path(self, folder: str, stem: str) -> Path | None:
        is_declared = any((file.folder, file.stem) == (folder, stem) for file in self._inputs.datasets)
        return super().dataset_path(folder, stem) if is_declared else None


class _DeclaredLake(PinnedLake):
    def __init__(self, lake: Lake, partitions: Collection[PartitionId]) -> None:
        super().__init__(lake, {})
        self._partitions = partitions

    def commit(self, partition: PartitionId) -> Commit | None:
        return super().commit(_among(self._partitions, partition))

    def source(self, partition: PartitionId) -> tuple[list[str], str]:
        return super().source(_among(self._partitions, partition))


@dataclass(frozen=True)
class _DeclaredHub(Hub):
    names: Sequence[str] = ()

    def find(self, name: str, *, weights: bool = True) -> Pretrained | None:
        is_trained = Path(name).is_relative_to(self.base / "models")  # Its partition stands for it.
        return super().find(name if is_trained else _among(self.names, name), weights=weights)

    def fetch_revision(self, name: str, revision: str) -> Pretrained:
        """A trained model names the revision, and so does its partition."""
        return Hub(self.base, self.checksums, self.pins).fetch_revision(name, revision)


def _among(declared: Collection[Any], wanted: Any) -> Any:
    if wanted not in declared:
        raise Undeclared(f"{wanted} is not among the stage's inputs")
    return wanted
