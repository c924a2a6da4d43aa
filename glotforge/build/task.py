"""How a task is declared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType

from glotforge.build.stages import Stage
from glotforge.lake.schema import TableSpec


@dataclass(frozen=True)
class Task:
    """What one folder of `glotforge/tasks/` adds to the benchmark. `name` is that folder's."""

    name: str
    modules: Sequence[ModuleType]
    """Those that define its stages, in an order in which the stages can be built."""
    tables: Mapping[str, TableSpec]
    sections: Sequence[str]
    """Modules of its `report` package, each beside a template of its name.

    One has a `TITLE`, `summarise(workspace)` for its keys of metrics.json, and `view(summary)` for what
    the template shows. A view's `headlines` go on the first screen, and its `leaderboards` into
    reports/tables (see `stats/leaderboards.py`). They are imported only when a report is written.
    """

    @property
    def stages(self) -> list[Stage]:
        """Those that its modules define, and not those that they import."""
        named = ((module.__name__, value) for module in self.modules for value in vars(module).values())
        return [one for name, one in named if isinstance(one, Stage) and one.compute.__module__ == name]
