"""The resources that assets use. Each is opened for one run, so that edits to the settings take effect."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import dagster as dg

from glotforge.catalogue import open_workspace
from glotforge.executors.choice import LazyEngine
from glotforge.workspace.folder import Workspace


class WorkspaceResource(dg.ConfigurableResource):
    """A workspace: its settings from glotforge.toml, its Delta tables and its models."""

    folder: str

    def open(self) -> Workspace:
        """As the settings are now."""
        return open_workspace(self.folder)


class SparkResource(dg.ConfigurableResource):
    """Spark, or the process pool in its place, started at its first use."""

    workspace: WorkspaceResource

    @contextmanager
    def open(self) -> Iterator[LazyEngine]:
        """It stops when the block ends."""
        with closing(LazyEngine(self.workspace.open().settings)) as engine:
            yield engine


def build_resources(folder: Path) -> dict[str, dg.ConfigurableResource]:
    """The resources of the workspace in `folder`."""
    workspace = WorkspaceResource(folder=str(folder))
    return {"workspace": workspace, "spark": SparkResource(workspace=workspace)}
