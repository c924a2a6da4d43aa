"""What a stage that asks language models puts in its recipe."""

from typing import Any

from glotforge.errors import ModelError
from glotforge.models.settings import Task
from glotforge.progress import notice
from glotforge.workspace.folder import Workspace


def llm_settings(workspace: Workspace, task: Task) -> dict[str, Any]:
    """For `Recipe.settings`: what can change the answers. Rates, retries and key variables cannot."""
    llm = workspace.settings.llm
    return {f"llm.models.{name}": llm.models[name].identity for name in llm.for_task(task)}


def llm_models(workspace: Workspace, task: Task) -> list[str]:
    """For `Recipe.models`: the task's models that run on this machine."""
    llm = workspace.settings.llm
    return [llm.models[name].model for name in llm.for_task(task) if llm.models[name].url is None]


def warn_of_missing_keys(workspace: Workspace, task: Task) -> None:
    """For a stage's `check`, so that the user hears at the start of a run. Stored answers need no key."""
    llm = workspace.settings.llm
    for name in llm.for_task(task):
        try:
            llm.models[name].read_key(name)
        except ModelError as error:
            notice(f"{error} Without it, only stored answers can be used.")
