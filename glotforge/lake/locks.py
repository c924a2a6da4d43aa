"""Locks that the system releases when a process dies, so that none outlives `kill -9`."""

import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from glotforge.util.progress import log

_READERS, _GATE = "_readers", "_vacuum.lock"


@contextmanager
def building(folder: Path) -> Iterator[None]:
    """Keeps two runs from loading models at once, and anyone from changing an input under a stage."""
    folder.mkdir(exist_ok=True)
    with _waiting_for(folder / "_build.lock", "another run in this workspace"):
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
    with building(folder), _waiting_for(folder / _GATE, "a vacuum"):
        for reader in sorted((folder / _READERS).glob("*.lock")):
            with _waiting_for(reader, "an export or another reader"):
                pass
            reader.unlink(missing_ok=True)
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


@contextmanager
def _waiting_for(path: Path, holder: str) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("  waiting for %s", holder)
        lock.acquire(poll_interval=0.2)
    try:
        yield
    finally:
        lock.release()
