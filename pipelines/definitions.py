"""What Dagster loads. It opens GLOTFORGE_WORKSPACE, or else the demo workspace."""

import os
from pathlib import Path

import dagster as dg

from assets.all import ASSETS
from assets.settings import settings
from glotforge.config import SETTINGS_FILE
from glotforge.workspace.creation import create_workspace
from pipelines.automation import monthly_dump_schedule, new_language_sensor
from pipelines.jobs import JOBS
from pipelines.launching import ready_partitions, unfinished_builds_sensor
from pipelines.mirroring import status_sensor
from resources.definitions import build_resources

WORKSPACE_VARIABLE = "GLOTFORGE_WORKSPACE"


def build_definitions(folder: Path) -> dg.Definitions:
    """The definitions are the same for any settings, so an edit to glotforge.toml needs no reload."""
    return dg.Definitions(
        assets=[*ASSETS.values(), settings],
        jobs=JOBS,
        sensors=[
            new_language_sensor(folder),
            ready_partitions,
            unfinished_builds_sensor(folder),
            status_sensor(folder),
        ],
        schedules=[monthly_dump_schedule(folder)],
        resources=build_resources(folder),
        executor=dg.in_process_executor,
    )


@dg.definitions
def definitions() -> dg.Definitions:
    """Dagster calls this, so that importing the module makes no workspace."""
    if named := os.environ.get(WORKSPACE_VARIABLE):
        return build_definitions(Path(named).resolve())
    demo = Path("demo").resolve()
    if not (demo / SETTINGS_FILE).exists():
        create_workspace(demo, "sample")
    return build_definitions(demo)
