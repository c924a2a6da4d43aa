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
from typing import Any

from glotforge.download.client import Client
from glotforge.download.files import (
    RemoteFile,
    WrongBytesError,
    check_free_disk,
    part_path,
    retry_wrong_bytes,
)
from glotforge.util.progress import progress
from glotforge.wikipedia.download.sizes import ROUGH_COMPRESSED_PAGE_BYTES
from glotforge.wikipedia.page_props import wikidata_ids_in
from glotforge.wikipedia.page_splitter import DUMP_END, PAGE_START, PageSplitter

READ_BYTES = 1 << 20
_PAGE_ID = re.compile(rb"<id>(\d{1,18})</id>")


@retry_wrong_bytes
def download_first_pages(client: Client, dumps: Sequence[RemoteFile], limit: int, path: Path) -> int:
    """Write the first `limit` pages as a bzip2 dump, and return the largest page id among them."""
    whole = sum(dump.size or 0 for dump in dumps) or limit * ROUGH_COMPRESSED_PAGE_BYTES
    check_free_disk(path.parent, min(limit * ROUGH_COMPRESSED_PAGE_BYTES, whole))
    last_id = 0
    with (
        progress(f"Downloading {path.name}", limit) as advance,
        _growing(path) as part,
        bz2.open(part, "wb") as output,
        closing(_pages(client, dumps)) as pages,
    ):
        for page in islice(pages, limit):
            output.write(page)
            page_id = _PAGE_ID.search(page)
            last_id = max(last_id, int(page_id[1]) if page_id else 0)
            advance(1)
        if not output.tell():
            raise WrongBytesError(dumps[0].url, "had no pages")
        output.write(b"\n" + DUMP_END + b"\n")
    return last_id


@retry_wrong_bytes
def download_first_page_props(client: Client, remote: RemoteFile, last_id: int, path: Path) -> None:
    """Write the Wikidata ids of the pages up to `last_id`. The table is dumped in order of page id."""
    with (
        _growing(path) as part,
        gzip.GzipFile(part, "wb", mtime=0) as output,  # No time stamp, so the same ids give the same bytes.
        closing(_unpacked(client, remote, gzip.open)) as chunks,
    ):
        output.write(b"-- The wikibase_item rows from the start of page_props\n")
        for page_id, item in wikidata_ids_in(chunks):
            if page_id > last_id:
                break
            row = f"INSERT INTO `page_props` VALUES ({page_id},'wikibase_item','{item}',NULL);\n"
            output.write(row.encode())


@contextmanager
def _growing(path: Path) -> Iterator[Path]:
    try:
        yield part_path(path)
        part_path(path).replace(path)
    finally:
        part_path(path).unlink(missing_ok=True)


def _pages(client: Client, dumps: Sequence[RemoteFile]) -> Generator[bytes]:
    """Pages of every part in turn. Only the very first keeps the header before it."""
    is_first = True
    for dump in dumps:
        splitter = PageSplitter()
        with closing(_unpacked(client, dump, bz2.open)) as chunks:
            for chunk in _one_behind(chunks):
                for page in splitter.feed(chunk):
                    yield page if is_first else b"\n  " + page[page.find(PAGE_START) :]
                    is_first = False
        if DUMP_END not in splitter.rest:
            raise WrongBytesError(dump.url, "ended early")


def _one_behind(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A block's checksum is tested at its end, so hold text back until a block's length has followed."""
    held = next(chunks, b"")
    for chunk in chunks:
        yield held
        held = chunk
    yield held


def _unpacked(client: Client, remote: RemoteFile, opener: Callable[..., Any]) -> Generator[bytes]:
    with closing(client.stream(remote.url, size=remote.size)) as chunks, opener(_ChunkFile(chunks)) as file:
        try:
            yield from iter(lambda: file.read(READ_BYTES), b"")
        except (OSError, EOFError, zlib.error):
            raise WrongBytesError(remote.url, "was damaged") from None


class _ChunkFile(io.RawIOBase):
    """Lets a decompressor read from a download."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._unread = chunks, b""

    def read(self, size: int = -1) -> bytes:
        while len(self._unread) < size and (chunk := next(self._chunks, b"")):
            self._unread += chunk
        data, self._unread = self._unread[:size], self._unread[size:]
        return data
