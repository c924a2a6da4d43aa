"""The one way of writing a file, and the lock by which writers to one folder take turns."""

import errno
import fcntl
import io
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO

from glotforge.formats.compression import OPENERS, content_suffix
from glotforge.util.errors import InputError
from glotforge.util.folders import flush
from glotforge.util.progress import log

# A lone surrogate in a field that passed through comes out as its JSON escape.
TEXT_OPTIONS: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": "\n"}


@contextmanager
def open_output(path: str | Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that replaces `path` only if the block ends without an error.

    The text is UTF-8, compressed if the name ends in .gz, .bz2 or .xz. A path that a user chose must have
    passed `require_harmless` first.
    """
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(**TEXT_OPTIONS)
        yield sys.stdout
        sys.stdout.flush()
        return
    path = Path(path)
    if is_workbook(path):
        raise InputError(f"{path} names a workbook, but this output is text, not rows. Choose another name.")
    with open_binary_output(path) as file, io.TextIOWrapper(file, **TEXT_OPTIONS) as output:
        yield output


def is_workbook(path: str | Path | None) -> bool:
    """Whether an output's name asks for an Excel workbook."""
    return path is not None and content_suffix(Path(path)) == ".xlsx"


@contextmanager
def open_binary_output(path: Path) -> Iterator[IO[bytes]]:
    """As `open_output`, for bytes."""
    compressing = OPENERS.get(path.suffix.lower())
    try:
        with _open_bytes(path) as file, compressing(file, "wb") if compressing else file as output:
            yield output
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(f"{path} was not written: {error.strerror}. Free some space.") from None
        raise


def descriptor_link(path: Path) -> Path | None:
    """The entry in /dev/fd or /proc that a name such as /dev/stdout leads to, if it leads to one."""
    if not path.exists():  # Which also rules out a loop of links.
        return None
    folder = path.parent.resolve()
    if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
        return folder / path.name
    return descriptor_link(folder / path.readlink()) if path.is_symlink() else None


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and wait for its other writers. Locking it leaves no file in it."""
    while True:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                log.info("Waiting for another command that writes to %s.", folder)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            # A writer that failed may have removed the folder that it made.
            if folder.exists() and os.path.samestat(os.fstat(descriptor), folder.stat()):
                yield
                return
        finally:
            os.close(descriptor)


@contextmanager
def _open_bytes(path: Path) -> Iterator[IO[bytes]]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    link = descriptor_link(path)
    if link and link.parent == Path("/dev/fd").resolve():
        # The shell's own descriptor, so that `>>` appends and what is written after us follows on.
        with open(int(link.name), "wb", closefd=False) as file:
            yield file
    elif link or (path.exists() and not path.is_file()):  # A pipe or a device cannot be replaced.
        with path.open("ab") as file:
            yield file
    else:
        with _draft_of(path) as draft, draft.open("wb") as file:
            yield file


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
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
        with suppress(PermissionError):  # It may be write-only.
            flush([target.parent])
    finally:
        draft.unlink(missing_ok=True)
