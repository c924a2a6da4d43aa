"""The workspace's Dagster instance, and its dynamic partitions."""

import shutil
from pathlib import Path

import dagster as dg
from filelock import FileLock

from assets.stage import PARTITION_SETS, keys_of
from glotforge.workspace.folder import Workspace

INSTANCE_SETTINGS = Path(__file__).with_name("dagster.yaml")


def dagster_home(workspace: Workspace) -> Path:
    """The folder, made if need be. A user's changes to its dagster.yaml are kept."""
    home = workspace.root / "dagster"
    home.mkdir(exist_ok=True)
    if not (home / "dagster.yaml").exists():
        shutil.copyfile(INSTANCE_SETTINGS, home / "dagster.yaml")
    return home


def open_instance(workspace: Workspace) -> dg.DagsterInstance:
    """The instance that the command line and the UI share."""
    home = dagster_home(workspace)
    with FileLock(home / "opening.lock"):  # Two processes that both create its databases would collide.
        return dg.DagsterInstance.from_config(str(home))


def registered_partitions(instance: dg.DagsterInstance) -> dict[str, list[str]]:
    """The keys that Dagster knows, by set."""
    return {name: list(instance.get_dynamic_partitions(name)) for name in PARTITION_SETS}


def register_partitions(instance: dg.DagsterInstance, workspace: Workspace) -> None:
    """Make Dagster's keys those of the settings. The tables of a removed key are kept."""
    for name in PARTITION_SETS:
        wanted = keys_of(name, workspace)
        instance.add_dynamic_partitions(name, wanted)
        for key in set(instance.get_dynamic_partitions(name)) - set(wanted):
            instance.delete_dynamic_partition(name, key)
