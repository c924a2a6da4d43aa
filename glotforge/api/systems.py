"""Gives a task's test inputs, for a system that runs elsewhere."""

from pathlib import Path
from typing import Any

from glotforge.build.status import statuses
from glotforge.build.systems import items_to_test
from glotforge.catalogue import STAGES, open_workspace
from glotforge.tasks.ner.stages.models import NER
from glotforge.tasks.ordering.stages.evaluation import ORDERING
from glotforge.tasks.readability.stages.predictions import READABILITY
from glotforge.tasks.simplification.stages.predictions import SIMPLIFICATION
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import notice
from glotforge.workspace.provenance import Provenance

_ADAPTERS = {str(adapter.task): adapter for adapter in (ORDERING, NER, READABILITY, SIMPLIFICATION)}


def task_inputs(
    task: str, *, include_restricted: bool = False, workspace: str | Path = "."
) -> list[dict[str, Any]]:
    """Each test item's `id`, `test_set` and input, with no answer. They are exactly those that are scored.

    A test set is left out if any of it has a licence that is not known to be open, as in `export`.
    """
    if (adapter := _ADAPTERS.get(task.lower())) is None:
        raise ConfigError(f"There is no task called {task!r}. Choose from {', '.join(_ADAPTERS)}.")
    opened = open_workspace(workspace)
    test_sets, provenance = items_to_test(opened, adapter), Provenance(opened.lake, opened)
    if (needed := adapter.inputs(opened).needs) and not opened.released_from:
        states = statuses(STAGES, opened)
        if stale := [str(partition) for partition in needed if states[partition].state != "fresh"]:
            notice(f"{', '.join(stale)} is not up to date, so the next run may test on other inputs.")
    restricted = [
        name
        for name, items in test_sets.items()
        if not all(adapter.source(provenance, item).is_open for item in items)
    ]
    kept = [items for name, items in test_sets.items() if include_restricted or name not in restricted]
    said = f"The licence of {', '.join(restricted)} is not known to be open"
    left_out = f"{said}, so that is left out. --include-restricted writes it, for your own use."
    if not kept:
        raise InputError(left_out if restricted else f"The workspace has no test set for {task}.")
    if restricted:
        notice(f"{said}. Do not pass these inputs on unchecked." if include_restricted else left_out)
    return [row for items in kept for row in adapter.question.inputs(items)]
