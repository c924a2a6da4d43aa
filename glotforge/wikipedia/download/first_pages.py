"""Downloads only the start of a wiki, and saves it as a small dump that is complete in itself."""

import bz2
import gzip
import io
import re
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from glotforge.download.client import Client
from glotforge.download.files import TRIES_FOR_WRONG_BYTES, RemoteFile, check_free_disk, part_path
from glotforge.util.errors import DownloadError
from glotforge.util.progress import progress
from glotforge.wikipedia.download.sizes import ROUGH_COMPRESSED_PAGE_BYTES
from glotforge.wikipedia.page_props import wikidata_ids_in
from glotforge.wikipedia.page_splitter import DUMP_END, PAGE_START, PageSplitter

READ_BYTES = 1 << 20
_PAGE_ID = re.compile(rb"<id>(\d{1,18})</id>")

T = TypeVar("T")


def download_first_pages(client: Client, dumps: Sequence[RemoteFile], limit: int, path: Path) -> int:
    """Write the first `limit` pages as a bzip2 dump, and return the largest page id among them."""
    whole = sum(dump.size or 0 for dump in dumps) or limit * ROUGH_COMPRESSED_PAGE_BYTES
    check_free_disk(path.parent, min(limit * ROUGH_COMPRESSED_PAGE_BYTES, whole))

    def write(part: Path) -> int:
        last_id = 0
        with (
            progress(f"Downloading {path.name}", limit) as advance,
            bz2.open(part, "wb") as output,
            closing(_pages(client, dumps)) as pages,
        ):
            for page in islice(pages, limit):
                output.write(page)
                page_id = _PAGE_ID.search(page)
                last_id = max(last_id, int(page_id[1]) if page_id else 0)
                advance(1)
            if not output.tell():
                raise _WrongBytes(dumps[0].url)
            output.write(b"\n" + DUMP_END + b"\n")
        return last_id

    return _write_verified(path, write)


def download_first_page_props(client: Client, remote: RemoteFile, last_id: int, path: Path) -> None:
    """Write the Wikidata ids of the pages up to `last_id`. The table is dumped in order of page id."""

    def write(part: Path) -> None:
        # No time stamp, so that the same ids give the same bytes.
        with gzip.GzipFile(part, "wb", mtime=0) as output, _unpacked(client, remote, gzip.open) as chunks:
            output.write(b"-- The wikibase_item rows from the start of page_props\n")
            for page_id, item in wikidata_ids_in(chunks):
                if page_id > last_id:
                    break
                row = f"INSERT INTO `page_props` VALUES ({page_id},'wikibase_item','{item}',NULL);\n"
                output.write(row.encode())

    _write_verified(path, write)


class _WrongBytes(Exception):
    """What came from this address does not decompress, or is not a dump."""


def _write_verified(path: Path, write: Callable[[Path], T]) -> T:
    part = part_path(path)
    for _ in range(TRIES_FOR_WRONG_BYTES):
        try:
            result = write(part)
            part.replace(path)
            return result
        except _WrongBytes as error:
            url = str(error)
        finally:
            part.unlink(missing_ok=True)
    raise DownloadError(f"{url} was damaged in {TRIES_FOR_WRONG_BYTES} downloads. Try another mirror.")


def _pages(client: Client, dumps: Sequence[RemoteFile]) -> Generator[bytes]:
    """Pages of every part in turn. Only the very first keeps the header before it."""
    is_first = True
    for dump in dumps:
        splitter = PageSplitter()
        with _unpacked(client, dump, bz2.open) as chunks:
            for chunk in _one_behind(chunks):
                for page in splitter.feed(chunk):
                    yield page if is_first else b"\n  " + page[page.find(PAGE_START) :]
                    is_first = False
        if DUMP_END not in splitter.rest:
            raise _WrongBytes(dump.url)


def _one_behind(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A block's checksum is tested at its end, so hold text back until a block's length has followed."""
    held = next(chunks, b"")
    for chunk in chunks:
        yield held
        held = chunk
    yield held


@contextmanager
def _unpacked(client: Client, remote: RemoteFile, opener: Callable[..., Any]) -> Iterator[Iterator[bytes]]:
    def read(file: Any) -> Iterator[bytes]:
        try:
            yield from iter(lambda: file.read(READ_BYTES), b"")
        except (OSError, EOFError, zlib.error):
            raise _WrongBytes(remote.url) from None

    with closing(client.stream(remote.url, size=remote.size)) as chunks, opener(_ChunkFile(chunks)) as file:
        yield read(file)


class _ChunkFile(io.RawIOBase):
    """Lets a decompressor read from a download."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._unread = chunks, b""

    def read(self, size: int = -1) -> bytes:
        while len(self._unread) < size and (chunk := next(self._chunks, b"")):
            self._unread += chunk
        data, self._unread = self._unread[:size], self._unread[size:]
        return data
