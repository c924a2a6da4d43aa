"""Tells a full disk from other faults."""

import tempfile
from pathlib import Path

DISK_FULL = "The disk is full, or a quota is used up. Free some space (`glotforge vacuum` may) and run again."
# How the system, Arrow, delta-rs and SQLite put it. Their errors share no type, and wrap one another.
_SIGNS = ("No space left on device", "Disk quota exceeded", "File too large", "disk is full")
_PROBE_BYTES = 2**18


def is_disk_full(error: BaseException, folder: Path | None = None) -> bool:
    """Whether this error, or one that led to it, is for want of space.

    Some say only "disk I/O error". With `folder`, a small write there settles those.
    """
    cause: BaseException | None = error
    while cause is not None:
        if any(sign in str(cause) for sign in _SIGNS):
            return True
        cause = cause.__cause__ or cause.__context__
    if folder is None:
        return False
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_PROBE_BYTES))
    except OSError as refusal:
        return any(sign in str(refusal) for sign in _SIGNS)
    return False
