"""Opens the place where a command's result goes."""

import errno
import io
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from glotforge.errors import InputError
from glotforge.formats.compression import COMPRESSIONS

# A lone surrogate in a field that passed through comes out as its JSON escape.
TEXT_OPTIONS: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": "\n"}


@contextmanager
def open_output(path: str | Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that replaces `path` only if the block ends without an error.

    The text is UTF-8, compressed if the name ends in .gz, .bz2 or .xz.
    """
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(**TEXT_OPTIONS)
        yield sys.stdout
        sys.stdout.flush()
        return
    path = Path(path)
    compression = COMPRESSIONS.get(path.suffix.lower())
    open_file = compression.open if compression else open
    try:
        with _draft_of(path) as draft, open_file(draft, "wt", **TEXT_OPTIONS) as output:
            yield output
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(f"{path} was not written: {error.strerror}. Free some space.") from None
        raise


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        yield path
        return
    target = path.resolve()
    if not target.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}. Create it first.")
    draft = target.with_name(f".glotforge-{uuid.uuid4().hex}.part")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another folder.") from None
    try:
        if target.exists():
            if not os.access(target, os.W_OK):
                raise InputError(f"{path} is read-only. Choose another name.")
            shutil.copymode(target, draft)
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
