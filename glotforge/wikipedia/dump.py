"""Opens a dump: tells its compression, reads its header, and refuses what is not a dump."""

import bz2
import gzip
import html
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from glotforge.util.errors import InputError
from glotforge.wikipedia.bzip2 import STREAM_HEADER, has_stream_end

Compression = Literal["none", "gzip", "bzip2"]

HEADER_BYTES = 1 << 18
UNSUPPORTED_ARCHIVES = {
    b"7z\xbc\xaf": "7z",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"PK\x03\x04": "zip",
}
_OPENERS: dict[Compression, Callable[..., Any]] = {"none": open, "gzip": gzip.open, "bzip2": bz2.open}
_NAMESPACE = re.compile(r"""<namespace [^<>]*key=["'](-?\d+)["'][^<>]*>([^<]+)</namespace>""")
_ROOT = re.compile(r"\ufeff?\s*(?:(?:<\?.*?\?>|<!--.*?-->)\s*)*+<([\w:.-]+)", re.DOTALL)
_SHARE_ALIKE_SITE = re.compile(r"<base>https?://[\w.-]*\.wik(?:ipedia|ivoyage|ibooks|isource|iquote)\.org/")


@dataclass(frozen=True)
class Dump:
    """A MediaWiki XML export, and what its header says. The header is optional."""

    path: Path
    size: int
    compression: Compression
    wiki: str | None
    licence: str | None
    namespaces: dict[int, str]
    """The local name of each namespace, by its number."""


def open_dump(path: Path) -> Dump:
    """Look at the start of a file, and refuse it if it is not a dump."""
    with unpacked(path) as file:
        start = file.read(HEADER_BYTES).decode(errors="replace")
        if "<mediawiki" not in start:
            file.read(1 << 22)  # A decoder hands out a damaged block's text before it reaches the checksum.
    _check_root(path, start)
    header = start.partition("<page>")[0]
    wiki = re.search(r"<dbname>([^<]+)", header)
    return Dump(
        path=path.absolute(),  # Workers run in other folders.
        size=path.stat().st_size,
        compression=_compression(path),
        wiki=wiki[1] if wiki else None,
        licence="CC BY-SA" if _SHARE_ALIKE_SITE.search(header) else None,
        namespaces={int(key): html.unescape(name).strip() for key, name in _NAMESPACE.findall(header)},
    )


def check_ending(dump: Dump) -> None:
    """Refuse a download that was cut off now, and not after hours of reading."""
    if dump.compression == "bzip2" and not has_stream_end(dump.path):
        raise truncated(dump.path)


@contextmanager
def unpacked(path: Path) -> Iterator[Any]:
    """A plain, gzip or bzip2 file as a stream of bytes, whatever it is called."""
    try:
        with _OPENERS[_compression(path)](path, "rb") as file:
            yield file
    except EOFError:
        raise truncated(path) from None
    except (OSError, zlib.error) as error:
        raise damaged(path, f"its data does not decode ({error})") from None


def _compression(path: Path) -> Compression:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a pipe. Name the dump's file.")
        with path.open("rb") as file:
            magic = file.read(8)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    for prefix, name in UNSUPPORTED_ARCHIVES.items():
        if magic.startswith(prefix):
            raise InputError(f"{path} is a {name} file, and dumps are plain, gzip or bzip2. Unpack it first.")
    if STREAM_HEADER.match(magic):
        return "bzip2"
    return "gzip" if magic.startswith(b"\x1f\x8b") else "none"


def _check_root(path: Path, start: str) -> None:
    if not start.strip("\ufeff \t\r\n"):
        raise InputError(f"{path} is empty. Download it again.")
    root = _ROOT.match(start)
    if root and root[1] == "mediawiki":
        return
    if re.match(r"\d+:\d+:", start):
        found = "the index of a multistream dump"
    elif root:
        found = f"a document that starts with <{root[1]}>"
    else:
        found = "something other than UTF-8 XML that starts with <mediawiki>"
    raise InputError(f"{path} is not a MediaWiki XML dump: it is {found}. Give a pages-articles file.")


def truncated(path: Path) -> InputError:
    """The error for a file that ends too early."""
    return InputError(f"{path} is truncated: it stops before the end of the dump. Download it again.")


def damaged(path: Path, cause: str) -> InputError:
    """The error for a file whose content is wrong."""
    return InputError(f"{path} is damaged: {cause}. Download it again.")
