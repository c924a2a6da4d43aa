"""Locks that the system releases when a process dies, so that none outlives `kill -9`."""

import errno
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from glotforge.lake.commits import PartitionId
from glotforge.util.errors import ConfigError
from glotforge.util.progress import log

_READERS, _GATE = "_readers", "_vacuum.lock"
_BUILDERS, _BUILD_GATE = "_builders", "_build.lock"


@contextmanager
def building(folder: Path, partition: PartitionId) -> Iterator[None]:
    """Any number at once, but each partition by one process."""
    (folder / "_locks").mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        stack.enter_context(
            _waiting_for(folder / "_locks" / f"{partition}.lock", f"another run of {partition}")
        )
        with _waiting_for(folder / _BUILD_GATE, "a release or a vacuum"):
            stack.enter_context(presence(folder / _BUILDERS))
        yield


@contextmanager
def between_builds(folder: Path) -> Iterator[None]:
    """No partition is being built, and none starts."""
    folder.mkdir(exist_ok=True)
    with _waiting_for(folder / _BUILD_GATE, "a release or a vacuum"):
        _outlast(folder / _BUILDERS, "another run in this workspace")
        yield


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Any number at once, but never one inside another. A vacuum waits for them all."""
    with ExitStack() as stack:
        # A workspace that cannot be written to is still readable.
        with suppress(OSError), _waiting_for(folder / _GATE, "a vacuum"):
            stack.enter_context(presence(folder / _READERS))
        yield


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    """No stage and no reader is at work."""
    with between_builds(folder), _waiting_for(folder / _GATE, "a vacuum"):
        _outlast(folder / _READERS, "an export or another reader")
        yield


@contextmanager
def presence(folder: Path) -> Iterator[str]:
    """A name by which others can tell whether this block is still running."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{uuid.uuid4().hex}.lock"
    try:
        with FileLock(path):
            yield path.stem
    finally:
        path.unlink(missing_ok=True)


def present(folder: Path) -> set[str]:
    """The names whose blocks are running. What killed processes left is cleared."""
    names = set()
    for path in folder.glob("*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            names.add(path.stem)
    return names


def _outlast(presences: Path, holder: str) -> None:
    for path in sorted(presences.glob("*.lock")):
        with _waiting_for(path, holder):
            pass
        path.unlink(missing_ok=True)


@contextmanager
def _waiting_for(path: Path, holder: str) -> Iterator[None]:
    lock = FileLock(path, fallback_to_soft=False)  # A soft lock would outlive a killed job.
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("  waiting for %s", holder)
        lock.acquire(poll_interval=0.2)
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK):
            raise
        raise ConfigError(
            f"The file system of {path.parent} has no locks. Mount it with `flock`, or move the workspace."
        ) from None
    try:
        yield
    finally:
        lock.release()
