"""The resources that assets use. Each is opened for one run, so that edits to the settings take effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from pydantic import PrivateAttr

from glotforge.catalogue import open_workspace
from glotforge.executors import choice
from glotforge.executors.calls import Executor, Watcher
from glotforge.lake.commits import PartitionId
from glotforge.workspace.folder import Workspace


class WorkspaceResource(dg.ConfigurableResource):
    """A workspace: its settings from glotforge.toml, its Delta tables and its models."""

    folder: str

    def open(self) -> Workspace:
        """As the settings are now."""
        return open_workspace(self.folder)


class ComputeResource(dg.ConfigurableResource):
    """Where partitions are built, as `[compute]` says: on this machine's cores and GPUs, or on Slurm."""

    workspace: WorkspaceResource
    _executor: Executor | None = PrivateAttr(default=None)

    @contextmanager
    def open(self, _partition: PartitionId) -> Iterator[tuple[Executor, Watcher | None]]:
        """The run's one executor, and the terminal that also watches, if there is one."""
        if self._executor is None:
            opened = self.workspace.open()
            self._executor = choice.open_executor(opened.settings.compute, opened.cache_folder)
        yield self._executor, None

    def teardown_after_execution(self, context: dg.InitResourceContext) -> None:
        if self._executor:
            self._executor.__exit__()


def build_resources(folder: Path) -> dict[str, dg.ConfigurableResource]:
    """The resources of the workspace in `folder`."""
    workspace = WorkspaceResource(folder=str(folder))
    return {"workspace": workspace, "compute": ComputeResource(workspace=workspace)}
