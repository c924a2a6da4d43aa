"""`glotforge run`: brings a selection up to date, with no daemon. It loads Dagster only for work."""

import signal
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from glotforge.build.plan import Plan, make_plan
from glotforge.build.preparing import prepare
from glotforge.catalogue import STAGES
from glotforge.executors import choice
from glotforge.lake.commits import PartitionId
from glotforge.llm.store import migrate_old_answers
from glotforge.publish.pinning import unshare_weights
from glotforge.util.disk import DISK_FULL, is_disk_full
from glotforge.util.errors import TableError
from glotforge.util.progress import log, notice
from glotforge.workspace.folder import Workspace

if TYPE_CHECKING:
    import dagster as dg

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Stopped(KeyboardInterrupt):
    """Ctrl-C, or another signal to stop."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = 128 + number


@dataclass
class Outcome:
    """What a run did. `blocked` holds the partitions that it left alone because one that they need failed."""

    built: list[PartitionId] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    blocked: list[PartitionId] = field(default_factory=list)


def run(
    workspace: Workspace,
    languages: Sequence[str] = (),
    assets: Sequence[str] = (),
    force: bool = False,
    instance: "dg.DagsterInstance | None" = None,
    jobs: int | None = None,
) -> Outcome:
    """Build what is stale, recording into `instance`, or else the workspace's own."""
    plan = mend_and_plan(workspace, languages, assets, force)
    if not plan.steps:
        return Outcome()
    compute = workspace.settings.compute
    compute = compute.model_copy(update={"jobs": jobs or compute.jobs})
    try:
        with choice.open_executor(compute, workspace.cache_folder) as executor:
            capacity = executor.capacity
            if compute.jobs and not capacity.gpus and capacity.limits["device"] < compute.jobs:
                notice(
                    f"Of the {compute.jobs} jobs, {capacity.limits['device']} may run a model, since each "
                    f"takes {capacity.threads} of the cores. compute.threads sets that."
                )
            prepare(STAGES, workspace, plan)
            from pipelines.recording import build_and_record
            from pipelines.tags import selection_tags

            with stopping_by(executor.stopping.set):
                return build_and_record(
                    workspace, plan, executor, instance, selection_tags(languages, assets)
                )
    except Exception as error:
        if is_disk_full(error, workspace.root):
            raise TableError(f"{DISK_FULL} Every table is at its last good version.") from None
        raise


def mend_and_plan(workspace: Workspace, languages: Sequence[str], assets: Sequence[str], force: bool) -> Plan:
    """First put right what needs nothing built."""
    lake = workspace.writable_lake()
    for asset in STAGES:
        if (table := lake.table(asset)) and table.faults:
            lake.mend(asset)
            log.info("Mended the log of %s.", asset)
    unshare_weights(workspace.root)
    migrate_old_answers(workspace.root, workspace.cache_folder)
    return make_plan(STAGES, workspace, languages, assets, force)


@contextmanager
def stopping_by(stop: Callable[[], object] | None = None) -> Iterator[None]:
    """Turn the signals to stop into `Stopped`: at once, or after calling `stop` and letting the block end.

    An exception at any moment would leave Dagster's databases to print tracebacks, and runs unfinished.
    """
    received: list[int] = []

    def handle(number: int, _frame: object) -> None:
        received.append(number)
        if stop is None:
            raise Stopped(number)
        stop()

    is_main = threading.current_thread() is threading.main_thread()
    heeded: Collection[int] = [n for n in STOP_SIGNALS if is_main and signal.getsignal(n) != signal.SIG_IGN]
    before = {
        number: signal.signal(number, handle) for number in heeded
    }  # Under nohup, SIGHUP stays ignored.
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:
            raise Stopped(received[0])
