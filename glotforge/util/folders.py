"""Writes what glotforge stores, so that neither readers nor a power cut find it half-made."""

import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from glotforge.util.errors import ConfigError

RELEASES_FOLDER, MANIFEST_FILE = "releases", "release.json"


def is_release(folder: Path) -> bool:
    """Whether this is a release's folder, wherever it was moved and even if its record is damaged."""
    record, in_lake = folder / MANIFEST_FILE, f"lake/_releases/{folder.name}.json"
    if folder.parent.name == RELEASES_FOLDER and (folder.parent.parent / in_lake).is_file():
        return True
    return record.is_file() and b'"pretrained_models"' in record.read_bytes()


def require_outside_releases(path: Path) -> None:
    """Refuse to write at a path that leads into a release's folder, also through symlinks."""
    resolved = path.resolve()
    if release := next(filter(is_release, [resolved, *resolved.parents]), None):
        raise ConfigError(f"{path} is in the release {release}, which never changes. Name another place.")


def require_plain_path(path: Path, also: str = "") -> None:
    """Refuse what delta-rs would turn into another path, or crash on; and the characters in `also`."""
    resolved, unusable = path.resolve(), rf"[\[\]|\\\x00-\x1f\x7f\ud800-\udfff{also}]|%[0-9a-fA-F]{{2}}"
    if found := re.search(unusable, resolved.as_posix()):
        raise ConfigError(
            f"{str(resolved)!r} has {found[0]!r} in its path, which Delta tables or Dagster's databases "
            "cannot have. Rename that folder, or use another."
        )


def flush(paths: Iterable[Path]) -> None:
    """Wait until these files, and the entries of these folders, are on the disk."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing_file(target: Path) -> Iterator[Path]:
    """Yield a free name. If the block succeeds, the file there takes the place of `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
        flush([draft])
        draft.replace(target)
        flush(target.parents[:2])
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `target` if the block succeeds.

    Writers take turns, so the fixed names are safe, and what a killed one left is cleared by the next.
    """
    from filelock import FileLock  # Here, to keep --help quick.

    require_outside_releases(target)
    lock = target.with_name(f".{target.name}.lock")
    with FileLock(lock):
        try:
            yield from _replace_folder(target)
        finally:
            lock.unlink(missing_ok=True)  # Whoever waits for it notices, and makes another.


def _replace_folder(target: Path) -> Iterator[Path]:
    draft, previous = (target.with_name(f".{target.name}.{suffix}") for suffix in ("new", "old"))
    if previous.exists() and not target.exists():
        previous.rename(target)
    for leftover in (draft, previous):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        flush([*draft.rglob("*"), draft])
        if target.exists():
            target.rename(previous)
        draft.rename(target)
        flush(target.parents[:2])
        shutil.rmtree(previous, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def is_blank_file(path: Path) -> bool:
    """Whether it holds nothing but white space and a byte order mark, as an emptied text file does."""
    return path.stat().st_size < 1024 and not path.read_bytes().strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
