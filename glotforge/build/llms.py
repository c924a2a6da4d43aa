"""What a stage that asks language models declares."""

from glotforge.build.inputs import Inputs
from glotforge.config.experiment import Task
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace


def llm_inputs(workspace: Workspace, task: Task) -> Inputs:
    """The task's language models: their settings, and the weights of those that run on this machine."""
    llm = workspace.settings.llm
    names = llm.for_task(task)
    return Inputs(
        settings=[f"llm.models.{name}" for name in names or ["(none)"]],  # The table is seen even if empty.
        models=[llm.models[name].model for name in names if llm.models[name].url is None],
    )


def warn_of_missing_keys(workspace: Workspace, task: Task) -> None:
    """For a stage's `check`, so that the user hears at the start of a run. Stored answers need no key."""
    llm = workspace.settings.llm
    for name in llm.for_task(task):
        try:
            llm.models[name].read_key(name)
        except ModelError as error:
            notice(f"{error} Without it, only stored answers can be used.")
