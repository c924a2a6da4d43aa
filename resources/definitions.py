"""The resources that assets use. Each is opened for one run, so that edits to the settings take effect."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.engines.base import Engine
from glotforge.engines.choice import open_engine
from glotforge.lake.store import Lake
from glotforge.models.shelf import Shelf
from glotforge.workspace.folder import Workspace

if TYPE_CHECKING:
    from dagster import ResourceDefinition


def build_resources(source: Path | Workspace) -> dict[str, "ResourceDefinition"]:
    """Resources on a workspace's folder, or on one that is open. They take no run configuration."""
    import dagster as dg  # Stages name LazyEngine, and `status` and `release` should not wait for Dagster.

    @dg.resource(description="The workspace, and its settings from glotforge.toml.")
    def workspace() -> Workspace:
        return source if isinstance(source, Workspace) else Workspace.open(source)

    @dg.resource(required_resource_keys={"workspace"}, description="The workspace's Delta tables.")
    def lake(context: dg.InitResourceContext) -> Lake:
        return Lake.of(context.resources.workspace)

    @dg.resource(required_resource_keys={"workspace"}, description="Models, each loaded at its first use.")
    def models(context: dg.InitResourceContext) -> Shelf:
        return Shelf(context.resources.workspace)

    @dg.resource(required_resource_keys={"workspace"}, description="Spark, started at its first use.")
    def spark(context: dg.InitResourceContext) -> Iterator["LazyEngine"]:
        engine = LazyEngine(context.resources.workspace)
        try:
            yield engine
        finally:
            engine.close()

    return {"workspace": workspace, "lake": lake, "models": models, "spark": spark}


class LazyEngine:
    """Chooses the engine only when there is work for it, so that other stages never speak of Java."""

    def __init__(self, workspace: Workspace) -> None:
        self._settings = workspace.settings
        self._engine: Engine | None = None

    def get(self) -> Engine:
        """The run's one engine."""
        self._engine = self._engine or open_engine(self._settings.ingest.engine, self._settings.spark)
        return self._engine

    def close(self) -> None:
        """Stop the engine if it started."""
        if self._engine:
            self._engine.close()
