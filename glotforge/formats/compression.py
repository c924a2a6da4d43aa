"""Opens a user's file as bytes, unpacking gzip, bzip2 and xz whatever the file is called."""

import bz2
import gzip
import lzma
import re
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from glotforge.formats.limits import MEBIBYTE, max_unpacked_bytes
from glotforge.util.errors import InputError

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
SIGNATURES = {".gz": rb"\x1f\x8b", ".bz2": rb"BZh[1-9](1AY&SY|\x17rE8P\x90)", ".xz": rb"\xfd7zXZ\x00"}


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The unpacked content, as a stream that can be read more than once."""
    with ExitStack() as files:
        stream = files.enter_context(_open(path))
        if not stream.seekable():
            pipe, stream = stream, files.enter_context(_scratch_file())
            shutil.copyfileobj(pipe, stream)
        for suffix, signature in SIGNATURES.items():
            if re.match(signature, first_bytes(stream)):
                packed, stream = stream, files.enter_context(_scratch_file())
                _unpack(packed, stream, suffix, path)
                break
        stream.seek(0)
        yield stream


def first_bytes(stream: IO[bytes], count: int = 16) -> bytes:
    """The start of a stream, which is left rewound."""
    stream.seek(0)
    head = stream.read(count)
    stream.seek(0)
    return head


def content_suffix(path: Path) -> str:
    """The suffix that says what is inside: `.csv` for `Stories.CSV.gz`."""
    unpacked = path.with_suffix("") if path.suffix.lower() in OPENERS else path
    return unpacked.suffix.lower()


def _open(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except IsADirectoryError:
        raise InputError(f"{path} is a folder. Name a file in it.") from None
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Check the path and its permissions."
        ) from None


def _scratch_file() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(max_size=16 * MEBIBYTE)


def _unpack(packed: IO[bytes], unpacked: IO[bytes], suffix: str, path: Path) -> None:
    with OPENERS[suffix](packed, "rb") as source:
        while chunk := _read_chunk(source, path):
            # By what has been read so far, so that a large bomb is refused as soon as a small one.
            limit = max_unpacked_bytes(packed.tell())
            if unpacked.tell() + len(chunk) > limit:
                raise InputError(
                    f"{path} unpacks to more than {limit // MEBIBYTE:,} MiB, and over 100 times its size. "
                    "If it really holds that much, unpack it first."
                )
            unpacked.write(chunk)


def _read_chunk(source: IO[bytes], path: Path) -> bytes:
    try:
        return source.read(MEBIBYTE)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{path} is damaged or cut short ({error}). Copy or compress it again.") from None
