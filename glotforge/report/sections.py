"""The report's sections, in the order of the page."""

from importlib import import_module
from types import ModuleType

from glotforge.tasks.registry import TASKS


def sections() -> dict[str, ModuleType]:
    """The last task to be built comes first, so that results come before the corpus."""
    names = [
        f"glotforge.tasks.{task.name}.report.{name}" for task in reversed(TASKS) for name in task.sections
    ]
    return {name.rpartition(".")[2]: import_module(name) for name in [*names, "glotforge.report.run"]}
