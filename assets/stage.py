"""How a stage is declared: what a partition is made from, and the function that makes it."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from glotforge.lake.commits import Account, Address
from glotforge.lake.schemas import Row
from glotforge.lake.store import Lake
from glotforge.models.settings import Task
from glotforge.models.shelf import Shelf
from glotforge.progress import notice
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.folder import Workspace
from resources.definitions import LazyEngine

PartitionSet = Literal["wikis", "targets", "experiments"]
PARTITION_SETS: tuple[PartitionSet, ...] = ("wikis", "targets", "experiments")


class DoesNotApply(Exception):
    """The stage has nothing to do here. Its partition is written with no rows, and this as the reason."""


@dataclass(frozen=True)
class Recipe:
    """Everything that can change a partition's rows. Its fingerprint is made from this alone."""

    needs: Sequence[Address] = ()
    """Partitions without which it cannot be built."""
    gathers: Sequence[Address] = ()
    """Partitions that it uses if they are there, and names if they are not."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    models: Sequence[str] = ()
    tokenizers: Sequence[str] = ()
    datasets: Sequence[DataFile] = ()
    files: Sequence[Path] = ()
    reads_accounts: bool = False
    """Whether it also shows its inputs' drops, notes and fingerprints."""

    @property
    def inputs(self) -> list[Address]:
        """Every partition that it reads."""
        return [*self.needs, *self.gathers]


@dataclass(frozen=True)
class Work:
    """What a stage is given to make one partition. `key` is empty where there are no partitions."""

    workspace: Workspace
    lake: Lake
    models: Shelf
    spark: LazyEngine
    key: str
    account: Account = field(default_factory=Account)
    fingerprint: dict[str, Any] = field(default_factory=dict)
    """Filled in just before the stage runs."""

    def rows(self, asset: str, key: str | None = None) -> Iterator[Row]:
        """Stream an input, in no particular order."""
        return self.lake.rows(Address(asset, key))

    def has_rows(self, asset: str, key: str | None = None) -> bool:
        """Whether an input was built and is not empty."""
        commit = self.lake.commit(Address(asset, key))
        return bool(commit and commit.rows)

    def note(self, message: str) -> None:
        """Tell the user now, and keep the message with the commit for the report."""
        if message not in self.account.notes:
            self.account.notes.append(message)
            notice(f"  {message}")

    def data_file(self, file: DataFile) -> Path | None:
        """A data set's file. One that is missing is noted."""
        path = file.find(self.workspace)
        if path is None:
            self.note(file.absence)
        return path


RecipeOf = Callable[[Workspace, str], Recipe]
Hook = Callable[[Workspace, str], object]
Compute = Callable[[Work], Iterable[Row]]


@dataclass(frozen=True)
class Stage:
    """One asset. Raise `version` with any change of code that changes its rows."""

    compute: Compute
    recipe: RecipeOf
    group: str
    version: int
    deps: Sequence[str] = ()
    partitions: PartitionSet | None = None
    task: Task | None = None
    """For a model: only the experiments of this task apply."""
    check: Hook | None = None
    """Finds what would make it fail. The runner calls it before any stage's work starts."""
    prepare: Hook | None = None
    """A long download, which waits for the partition's own turn."""

    @property
    def name(self) -> str:
        """The name of the asset and of its table."""
        return self.compute.__name__

    @property
    def description(self) -> str:
        """Shown in Dagster's UI."""
        return inspect.getdoc(self.compute) or ""

    def addresses(self, workspace: Workspace) -> list[Address]:
        """The partitions that this workspace calls for."""
        if self.partitions is None:
            return [Address(self.name)]
        keys = (
            workspace.settings.experiments_of(self.task) if self.task else keys_of(self.partitions, workspace)
        )
        return [Address(self.name, key) for key in keys]


def stage(recipe: RecipeOf, **options: Any) -> Callable[[Compute], Stage]:
    """Declare the decorated function as a stage, with its name and its docstring."""
    return lambda compute: Stage(compute, recipe, **options)


def keys_of(partitions: PartitionSet, workspace: Workspace) -> list[str]:
    """The keys of one set of partitions, from the settings."""
    if partitions == "wikis":
        return workspace.wikis
    return list(workspace.settings.targets if partitions == "targets" else workspace.settings.experiments)


def each(asset: str, keys: Iterable[str]) -> list[Address]:
    """An asset's partitions with these keys."""
    return [Address(asset, key) for key in keys]
