"""Tries every configured model, device, server and file, where a run would use it."""

import shutil
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

from glotforge.api.fetching import downloads_for, fetch, size_text
from glotforge.build import DoesNotApply, machine_checks
from glotforge.build.building import describe
from glotforge.build.doctor import Check, rehearsal
from glotforge.build.status import all_partitions, at_a_glance, inputs_of
from glotforge.catalogue import STAGES, open_workspace
from glotforge.executors.calls import Call, Executor, Watcher
from glotforge.tasks.registry import TASKS
from glotforge.util.errors import GlotforgeError, InputError
from glotforge.workspace.folder import Workspace

SPARE_BYTES = 10**9


class Verdict(NamedTuple):
    """How one check ended."""

    name: str
    state: Literal["ok", "skipped", "FAILED"]
    detail: str


def examine(workspace: Workspace, executor: Executor) -> Generator[Verdict]:
    """Each verdict as it comes. Models and data sets are downloaded first, as in a run; dumps are not."""
    workspace.writable_lake()
    yield _verdict("disk", partial(_try_disks, workspace))
    faults = {}
    for name, fault in fetch(workspace, all_partitions(STAGES, workspace), dumps=False):
        faults[name] = fault
        yield Verdict(name, "FAILED", fault)
    calls = []
    for check in checks_of(workspace):
        if lacking := faults.keys() & check.models:
            yield Verdict(check.name, "skipped", f"It needs {min(lacking)}.")
        else:
            calls.append(Call(check.name, check.occupies, partial(perform, workspace.root, check.name)))
    yield from _side_by_side(calls, executor)


def checks_of(workspace: Workspace) -> list[Check]:
    """The machine's, each task's, and one for each model that none of those runs."""
    view, checks = at_a_glance(workspace), list[Check]()
    for module in (machine_checks, *(import_module(f"glotforge.tasks.{t.name}.doctor") for t in TASKS)):
        try:
            checks.extend(module.checks(view))
        except GlotforgeError as error:
            checks.append(Check(f"settings of {module.__name__.split('.')[2]}", partial(_fail, error)))
    declared = {name for one in all_partitions(STAGES, view) for name in inputs_of(STAGES, one, view).models}
    untried = declared - {name for check in checks for name in check.models}
    return [*checks, *map(machine_checks.model_check, sorted(untried))]


def perform(root: Path, name: str) -> Verdict:
    """What a worker does with a check. It is sent by name, so a check need not be picklable."""

    def attempt() -> str:
        workspace = open_workspace(root)
        [check] = [check for check in checks_of(workspace) if check.name == name]
        with rehearsal(workspace) as view:
            return check.attempt(view)

    return _verdict(name, attempt)


def _verdict(name: str, attempt: Callable[[], str]) -> Verdict:
    try:
        return Verdict(name, "ok", attempt())
    except DoesNotApply as reason:
        return Verdict(name, "skipped", str(reason))
    except Exception as error:
        return Verdict(name, "FAILED", describe(error))


def _fail(error: Exception, _workspace: Workspace) -> str:
    raise error


def _side_by_side(calls: list[Call[Verdict]], executor: Executor) -> Generator[Verdict]:
    running: dict[Future[Verdict], Call[Verdict]] = {}
    silent = Watcher(log=lambda _level, _message: None)
    with ThreadPoolExecutor(executor.capacity.jobs) as threads:
        try:
            while calls or running:
                for call in list(calls):
                    if executor.capacity.has_room(call.occupies, [one.occupies for one in running.values()]):
                        calls.remove(call)
                        running[threads.submit(executor.call, call, silent)] = call
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    name, error = running.pop(future).name, future.exception()
                    yield (
                        Verdict(name, "FAILED", describe(error))
                        if isinstance(error, Exception)
                        else future.result()
                    )
        except BaseException:
            executor.stopping.set()
            raise


def _try_disks(workspace: Workspace) -> str:
    """Each disk must hold what is to be downloaded onto it. What will be built is not known."""
    from huggingface_hub import constants

    sizes = downloads_for(workspace, all_partitions(STAGES, workspace)).rough_bytes
    wanted = [
        (workspace.root, 0.0),
        (workspace.data_folder, sizes["dumps"] + sizes["data sets"]),
        (Path(constants.HF_HUB_CACHE), sizes["models"]),
    ]
    disks, needed = dict[int, Path](), Counter[Path]()
    for place, size in wanted:
        folder = next(filter(Path.exists, [place, *place.absolute().parents]))
        needed[disks.setdefault(folder.stat().st_dev, folder)] += round(size)
    free = {folder: shutil.disk_usage(folder).free for folder in needed}
    for folder, size in needed.items():
        if free[folder] < size + SPARE_BYTES:
            raise InputError(
                f"{folder} has {size_text(free[folder])} free, and needs {size_text(size + SPARE_BYTES)}. "
                "Free some space, or use another disk."
            )
    return ", ".join(f"{size_text(size)} free at {folder}" for folder, size in free.items())
