"""The resources that assets use. Each is opened for one run, so that edits to the settings take effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg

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

    @contextmanager
    def open(self, _partition: PartitionId) -> Iterator[tuple[Executor, Watcher | None]]:
        """The executor, and the terminal that also watches, if there is one."""
        opened = self.workspace.open()
        with choice.open_executor(opened.settings.compute, opened.cache_folder) as executor:
            yield executor, None


def build_resources(folder: Path) -> dict[str, dg.ConfigurableResource]:
    """The resources of the workspace in `folder`."""
    workspace = WorkspaceResource(folder=str(folder))
    return {"workspace": workspace, "compute": ComputeResource(workspace=workspace)}
