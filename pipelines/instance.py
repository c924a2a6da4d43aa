"""The workspace's Dagster instance: its settings, its limits and its dynamic partitions."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock, FileLock

from glotforge.catalogue import PARTITIONS
from glotforge.executors.capacity import Capacity, Machine, capacity_of
from glotforge.formats.output import open_output
from glotforge.formats.text import read_text
from glotforge.lake import locks
from glotforge.workspace.folder import Workspace
from pipelines.tags import BACKFILL_TAG, BUILD_TAG, OWNER_TAG, UNFINISHED

INSTANCE_SETTINGS = Path(__file__).with_name("dagster.yaml")
WAITING_BUILDS = 8  # A build's own run only waits for its partitions' runs.
_LIMITS = """\
# glotforge writes this table from [compute]. Delete this line to keep a table of your own.
concurrency:
  pools:
    granularity: run
  runs:
    max_concurrent_runs: {runs}
    tag_concurrency_limits:
      - {{key: {build}, limit: {jobs}}}
      - {{key: {backfill}, limit: {jobs}}}
"""
# The second form is that of 0.1.0, which set no limit.
_OUR_LIMITS = re.compile(
    r"^# glotforge writes this table.*\nconcurrency:\n(?: .*\n)*"
    r"|^(?:# A killed run stays.*\n# glotforge's own lock.*\n)?"
    r"concurrency:\n +runs:\n +max_concurrent_runs: -1\n(?! )",
    re.MULTILINE,
)


def dagster_home(workspace: Workspace) -> Path:
    """The folder, made if need be."""
    home = workspace.root / "dagster"
    home.mkdir(exist_ok=True)
    return home


def open_instance(workspace: Workspace) -> dg.DagsterInstance:
    """The instance that the command line and the UI share. A user's changes to its dagster.yaml are kept."""
    path, capacity = (
        dagster_home(workspace) / "dagster.yaml",
        capacity_of(workspace.settings.compute, Machine.here()),
    )
    with _one_process(workspace):  # Two processes that both create its databases would collide.
        before = read_text(path if path.exists() else INSTANCE_SETTINGS).rstrip("\n") + "\n"
        text, is_ours = _OUR_LIMITS.subn(_limits(capacity), before)
        if text != before or not path.exists():
            with open_output(path) as file:  # Half a file would be kept as the user's own.
                file.write(text)
        instance = dg.DagsterInstance.from_config(str(path.parent))
        for pool, limit in capacity.limits.items() if is_ours else ():
            instance.event_log_storage.set_concurrency_slots(pool, limit)
    return instance


@contextmanager
def owning_runs(instance: dg.DagsterInstance, workspace: Workspace) -> Iterator[dict[str, str]]:
    """The tags for this process's runs."""
    with ExitStack() as stack:
        with _one_process(workspace):  # So that no one looks while we take our place.
            name = stack.enter_context(locks.presence(dagster_home(workspace) / "processes"))
        close_orphans(instance, workspace)
        yield {OWNER_TAG: name}


def close_orphans(instance: dg.DagsterInstance, workspace: Workspace) -> bool:
    """End the runs of a killed `glotforge run`, which would keep their slots. Says if any such is alive."""
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    with _one_process(workspace):
        alive = locks.present(dagster_home(workspace) / "processes")
    for run in unfinished:
        # A retry from the UI has the tags of the run that it repeats.
        is_orphan = OWNER_TAG in run.tags and run.tags[OWNER_TAG] not in alive and not run.parent_run_id
        if is_orphan and (now := instance.get_run_by_id(run.run_id)) and not now.is_finished:
            instance.report_run_canceled(run, "Its process was killed. The next run goes on from there.")
    return bool(alive)


def cancel(instance: dg.DagsterInstance, run: dg.DagsterRun) -> None:
    """One that has started notices within a second or so."""
    if run.status == dg.DagsterRunStatus.QUEUED:
        instance.run_coordinator.cancel_run(run.run_id)
    elif not run.is_finished and run.status != dg.DagsterRunStatus.CANCELING:
        instance.report_run_canceling(run)


def registered_partitions(instance: dg.DagsterInstance) -> dict[str, list[str]]:
    """The keys that Dagster knows, by set."""
    return {name: list(instance.get_dynamic_partitions(name)) for name in PARTITIONS}


def register_partitions(instance: dg.DagsterInstance, workspace: Workspace) -> None:
    """Make Dagster's keys those of the settings. The tables of a removed key are kept."""
    with _one_process(workspace):  # Two that both add a key would collide.
        for name, known in registered_partitions(instance).items():
            wanted = list(PARTITIONS[name].keys(workspace))
            if added := [key for key in wanted if key not in known]:
                instance.add_dynamic_partitions(name, added)
            for key in set(known) - set(wanted):
                instance.delete_dynamic_partition(name, key)


def _limits(capacity: Capacity) -> str:
    runs = capacity.jobs + WAITING_BUILDS
    return _LIMITS.format(runs=runs, jobs=capacity.jobs, build=BUILD_TAG, backfill=BACKFILL_TAG)


def _one_process(workspace: Workspace) -> BaseFileLock:
    return FileLock(dagster_home(workspace) / "opening.lock")
