"""What a stage that asks language models puts in its recipe."""

from typing import Any

from glotforge.models.settings import Task
from glotforge.workspace.folder import Workspace


def llm_settings(workspace: Workspace, task: Task) -> dict[str, Any]:
    """For `Recipe.settings`: what can change the answers. Rates, retries and key variables cannot."""
    llm = workspace.settings.llm
    return {f"llm.models.{name}": llm.models[name].identity for name in llm.for_task(task)}


def llm_models(workspace: Workspace, task: Task) -> list[str]:
    """For `Recipe.models`: the task's models that run on this machine."""
    llm = workspace.settings.llm
    return [llm.models[name].model for name in llm.for_task(task) if llm.models[name].url is None]
