"""How a stage is declared: what a partition is made from, and the function that makes it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from glotforge.build.context import BuildContext
from glotforge.build.inputs import Inputs
from glotforge.config.experiment import Task
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.workspace.folder import Workspace

PartitionSet = Literal["wikis", "targets", "experiments"]
PARTITION_SETS: tuple[PartitionSet, ...] = ("wikis", "targets", "experiments")


InputsOf = Callable[[Workspace, str], Inputs]
Hook = Callable[[Workspace, str], object]
Compute = Callable[[BuildContext], Iterable[Row]]
Stages = Mapping[str, "Stage"]
"""By name, in an order in which they can be built."""


@dataclass(frozen=True)
class Stage:
    """One asset. Raise `version` with any change of code that changes its rows."""

    compute: Compute
    inputs: InputsOf
    version: int
    deps: Sequence[str] = ()
    partitions: PartitionSet | None = None
    task: Task | None = None
    """For a model: only the experiments of this task apply."""
    only: Callable[[Workspace], Iterable[str]] | None = None
    """The keys that it applies to, where that is not its whole set."""
    check: Hook | None = None
    """Finds what would make it fail. The runner calls it before any stage's work starts."""
    prepare: Hook | None = None
    """What must wait for the partition's own turn, such as a long download."""

    @property
    def name(self) -> str:
        """The name of the asset and of its table."""
        return self.compute.__name__

    @property
    def description(self) -> str:
        """Shown in Dagster's UI."""
        return inspect.getdoc(self.compute) or ""

    def partition_ids(self, workspace: Workspace) -> list[PartitionId]:
        """The partitions that this workspace calls for."""
        if self.partitions is None:
            return [PartitionId(self.name)]
        if self.only:
            return [PartitionId(self.name, key) for key in self.only(workspace)]
        keys = (
            workspace.settings.experiments_of(self.task) if self.task else keys_of(self.partitions, workspace)
        )
        return [PartitionId(self.name, key) for key in keys]


def stage(inputs: InputsOf, **options: Any) -> Callable[[Compute], Stage]:
    """Declare the decorated function as a stage, with its name and its docstring."""
    return lambda compute: Stage(compute, inputs, **options)


def keys_of(partitions: PartitionSet, workspace: Workspace) -> list[str]:
    """The keys of one set of partitions, from the settings."""
    if partitions == "wikis":
        return workspace.wikis
    return list(workspace.settings.targets if partitions == "targets" else workspace.settings.experiments)
