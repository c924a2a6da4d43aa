"""Writes a folder so that readers never see it half-made."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `target` if the block succeeds.

    Callers hold a lock, so the fixed names are safe, and what a killed run left is cleared by the next.
    """
    staged, previous = (target.with_name(f".{target.name}.{suffix}") for suffix in ("new", "old"))
    if previous.exists() and not target.exists():
        previous.rename(target)
    for leftover in (staged, previous):
        shutil.rmtree(leftover, ignore_errors=True)
    staged.mkdir(parents=True)
    try:
        yield staged
        if target.exists():
            target.rename(previous)
        staged.rename(target)
        shutil.rmtree(previous, ignore_errors=True)
    finally:
        shutil.rmtree(staged, ignore_errors=True)
