"""How a stage is declared: what a partition is made from, and the function that makes it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from glotforge.build.context import BuildContext
from glotforge.build.inputs import Inputs
from glotforge.build.partitions import Kind, Partitions
from glotforge.config.compute import Occupies
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.workspace.folder import Workspace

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
    partitions: Partitions | None = None
    occupies: Occupies = "core"
    """What limits how many run at once. A stage that runs a neural network occupies a device."""
    trains: bool = False
    """Whether each partition trains a model. It then fails without any of its data sets."""
    check: Hook | None = None
    """Finds what would make it fail. A run calls it before any stage's work starts."""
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

    @property
    def kind(self) -> Kind | None:
        """What its keys are."""
        return self.partitions.kind if self.partitions else None

    def partition_ids(self, workspace: Workspace) -> list[PartitionId]:
        """The partitions that this workspace calls for."""
        if self.partitions is None:
            return [PartitionId(self.name)]
        return [PartitionId(self.name, key) for key in self.partitions.keys(workspace)]


def stage(inputs: InputsOf, **options: Any) -> Callable[[Compute], Stage]:
    """Declare the decorated function as a stage, with its name and its docstring."""
    return lambda compute: Stage(compute, inputs, **options)
