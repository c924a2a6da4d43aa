"""How a task is declared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from glotforge.build.stages import Stage
from glotforge.lake.schema import TableSpec


@dataclass(frozen=True)
class Task:
    """What one folder of `glotforge/tasks/` adds to the benchmark. `name` is that folder's."""

    name: str
    stages: Sequence[Stage]
    """In an order in which they can be built."""
    tables: Mapping[str, TableSpec]
    sections: Sequence[str]
    """Modules of its `report` package, each beside a template of its name.

    One has a `TITLE`, `summarise(workspace)` for its keys of metrics.json, and `view(summary)` for what
    the template shows. They are imported only when a report is written.
    """
