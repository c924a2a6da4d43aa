"""Makes each partition of `glotforge run` a Dagster run, which the UI shows and can terminate or retry."""

import errno
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import ParamSpec

import dagster as dg
from rich.progress import Progress

from assets.all import ASSETS
from assets.settings import settings
from glotforge.build.building import is_incomplete
from glotforge.build.plan import Plan
from glotforge.build.walk import Walk, side_by_side
from glotforge.catalogue import STAGES
from glotforge.executors.calls import Call, Executor, Result, Watcher
from glotforge.lake.commits import PartitionId
from glotforge.util.disk import DISK_FULL
from glotforge.util.progress import as_lines, console, log, progress_bars
from glotforge.workspace.folder import Workspace
from pipelines.databases import held_open
from pipelines.instance import open_instance, owning_runs, register_partitions
from pipelines.runner import Outcome
from pipelines.tags import forcing
from resources.definitions import build_resources

Arguments = ParamSpec("Arguments")
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def build_and_record(
    workspace: Workspace,
    plan: Plan,
    executor: Executor,
    instance: dg.DagsterInstance | None,
    tags: dict[str, str],
) -> Outcome:
    """Walk the plan. Dagster's part of each run takes a thread here; the work itself is the executor's."""
    walk, outcome = Walk(STAGES, workspace, plan), Outcome()
    with ExitStack() as stack:
        stack.enter_context(held_open())
        instance = instance or stack.enter_context(open_instance(workspace))
        register_partitions(instance, workspace)
        tags = tags | stack.enter_context(owning_runs(instance, workspace))
        turns = _TakingTurns(executor)
        compute = _SharedCompute(turns, stack.enter_context(progress_bars()))
        resources = build_resources(workspace.root) | {"compute": compute}
        # The job behind the UI's Materialize button, so that runs look the same from either side.
        job = dg.Definitions(
            [*ASSETS.values(), settings], resources=resources
        ).resolve_implicit_global_asset_job_def()

        @turns.taken
        def build(partition: PartitionId) -> bool:
            before, started = workspace.lake.commit(partition), time.monotonic()
            if not console.is_terminal:
                log.info("%s: started", partition)
            result = job.execute_in_process(
                forcing(partition, partition in plan.forced) | QUIET,
                instance,
                partition.key,
                raise_on_error=False,
                asset_selection=[dg.AssetKey(partition.asset)],
                tags=tags,
            )
            if (commit := workspace.lake.commit(partition)) and commit != before:
                outcome.built.append(partition)
                rows = f"{commit.rows:,} row{'' if commit.rows == 1 else 's'}"
                log.info(
                    "%s: %s, version %d, %.0f s", partition, rows, commit.version, time.monotonic() - started
                )
            if not executor.stopping.is_set():
                outcome.failures += _faults(partition, result, workspace)
            return result.success

        side_by_side(walk, executor, build)
    outcome.blocked = walk.blocked
    return outcome


def _faults(partition: PartitionId, result: dg.ExecuteInProcessResult, workspace: Workspace) -> list[str]:
    if result.success:
        return [
            f"{partition} fails its check {check.check_name}. Rebuild it with --select '{partition}' --force."
            for check in result.get_asset_check_evaluations()
            if not check.passed
        ]
    if result.dagster_run.status == dg.DagsterRunStatus.CANCELED:
        return [f"{partition} was terminated in Dagster's UI."]
    errors = [event.step_failure_data.error for event in result.get_step_failure_events()]
    cause = workspace.lake.failure(partition) or " ".join(
        (error.cause or error).message.strip() for error in errors if error
    )
    if DISK_FULL in cause:  # The next partition would meet it too.
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if is_incomplete(partition, workspace.lake):
        return [f"{partition} is incomplete. {cause}"]
    log.info("%s: failed", partition)
    return [f"{partition} failed: {cause}"]


class _TakingTurns(Executor):
    """Runs in threads deadlock in Dagster's logging, so each keeps its turn until it waits for a call."""

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor.capacity)
        self._executor, self._turn = executor, threading.RLock()

    def taken(self, function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        def in_turn(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
            with self._turn:
                return function(*arguments, **options)

        return in_turn

    def call(self, call: Call[Result], watcher: Watcher) -> Result:
        watcher = Watcher(*map(self.taken, vars(watcher).values()))
        self._turn.release()
        try:
            return self._executor.call(call, watcher)
        finally:
            self._turn.acquire()


@dataclass(frozen=True)
class _SharedCompute:
    """In place of `ComputeResource`: one executor for all the runs, and a line of the terminal for each."""

    executor: Executor
    bars: Progress

    @contextmanager
    def open(self, partition: PartitionId) -> Iterator[tuple[Executor, Watcher]]:
        bar = self.bars.add_task(str(partition), total=None)

        def write(level: int, message: str) -> None:
            if level >= logging.INFO:
                log.log(level, "%s", message.strip(), extra={"partition": partition})

        def draw(description: str, done: float, total: float | None) -> None:
            self.bars.update(bar, description=f"{partition}: {description}", completed=done, total=total)

        in_lines = as_lines(lambda line: write(logging.INFO, line))
        try:
            yield self.executor, Watcher(write, draw if console.is_terminal else in_lines)
        finally:
            self.bars.remove_task(bar)
