"""The tasks, in an order in which they can be built. Quick ones come first, so that they fail first."""

from importlib import import_module

from glotforge.build.task import Task

TASKS: list[Task] = [
    import_module(f"glotforge.tasks.{name}.task").TASK
    for name in ("corpus", "readability", "projection", "ner", "simplification", "ordering")
]
