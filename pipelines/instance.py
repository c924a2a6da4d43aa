"""The workspace's Dagster instance, and its dynamic partitions."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock, FileLock

from glotforge.catalogue import PARTITIONS
from glotforge.formats.output import open_output
from glotforge.lake import locks
from glotforge.workspace.folder import Workspace

INSTANCE_SETTINGS = Path(__file__).with_name("dagster.yaml")
OWNER_TAG = "glotforge/process"
_UNFINISHED = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


def dagster_home(workspace: Workspace) -> Path:
    """The folder, made if need be. A user's changes to its dagster.yaml are kept."""
    home = workspace.root / "dagster"
    home.mkdir(exist_ok=True)
    if not (home / "dagster.yaml").exists():
        with open_output(home / "dagster.yaml") as file:  # Half a file would be kept as the user's own.
            file.write(INSTANCE_SETTINGS.read_text(encoding="utf-8"))
    return home


def open_instance(workspace: Workspace) -> dg.DagsterInstance:
    """The instance that the command line and the UI share."""
    with _one_process(workspace):  # Two processes that both create its databases would collide.
        return dg.DagsterInstance.from_config(str(dagster_home(workspace)))


@contextmanager
def owning_runs(instance: dg.DagsterInstance, workspace: Workspace) -> Iterator[dict[str, str]]:
    """The tags for this process's runs. Those of a killed one, which would stay "started", are closed."""
    folder = dagster_home(workspace) / "processes"
    unfinished = instance.get_runs(dg.RunsFilter(statuses=_UNFINISHED))
    with ExitStack() as stack:
        with _one_process(workspace):  # So that no one looks while we take our place.
            alive, name = locks.present(folder), stack.enter_context(locks.presence(folder))
        for run in unfinished:
            is_orphan = OWNER_TAG in run.tags and run.tags[OWNER_TAG] not in alive
            if is_orphan and (now := instance.get_run_by_id(run.run_id)) and not now.is_finished:
                instance.report_run_failed(run, "Its process was killed. The next run goes on from there.")
        yield {OWNER_TAG: name}


def registered_partitions(instance: dg.DagsterInstance) -> dict[str, list[str]]:
    """The keys that Dagster knows, by set."""
    return {name: list(instance.get_dynamic_partitions(name)) for name in PARTITIONS}


def register_partitions(instance: dg.DagsterInstance, workspace: Workspace) -> None:
    """Make Dagster's keys those of the settings. The tables of a removed key are kept."""
    with _one_process(workspace):  # Two that both add a key would collide.
        for name in PARTITIONS:
            wanted = list(PARTITIONS[name].keys(workspace))
            instance.add_dynamic_partitions(name, wanted)
            for key in set(instance.get_dynamic_partitions(name)) - set(wanted):
                instance.delete_dynamic_partition(name, key)


def _one_process(workspace: Workspace) -> BaseFileLock:
    return FileLock(dagster_home(workspace) / "opening.lock")
