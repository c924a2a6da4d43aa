"""Reads the opening of a dump: its namespaces, and pages up to a limit."""

import bz2
import gzip
import html
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from xml.etree import ElementTree

from glotforge.util.progress import progress
from glotforge.wikipedia.dump import HEADER_BYTES, Dump, damaged, truncated
from glotforge.wikipedia.page_reader import CANONICAL_NAMESPACES
from glotforge.wikipedia.page_splitter import DUMP_END, MAX_PAGE_BYTES, PAGE_START, PageSplitter

MAX_ARTICLES = 20_000
MAX_XML_BYTES = 256 << 20
_CHUNK_BYTES = 1 << 20
_NAMESPACE = re.compile(r"""<namespace [^<>]*key=["'](-?\d+)["'][^<>]*>([^<]+)</namespace>""")
_OTHER_NAMESPACE = re.compile(rb"<ns>\s*-?[1-9]")


@dataclass(frozen=True)
class Page:
    """An article or a redirect."""

    title: str
    text: str
    is_redirect: bool


def header_namespaces(dump: Dump) -> dict[int, str]:
    """The local name of each namespace, by its number. Empty if the dump has no header."""
    with _open(dump) as file:
        header = file.read(HEADER_BYTES).partition(PAGE_START)[0].decode(errors="replace")
    return {int(key): html.unescape(name).strip() for key, name in _NAMESPACE.findall(header)}


def first_pages(dump: Dump) -> Iterator[Page]:
    """Pages of the main namespace, until MAX_ARTICLES articles or MAX_XML_BYTES have been read."""
    articles = 0
    for xml in _page_elements(dump):
        if page := _page(xml, dump):
            yield page
            articles += not page.is_redirect
            if articles == MAX_ARTICLES:
                return


def _open(dump: Dump) -> BufferedIOBase:
    if dump.compression == "none":
        return dump.path.open("rb")
    return bz2.BZ2File(dump.path) if dump.compression == "bzip2" else gzip.GzipFile(dump.path)


def _page_elements(dump: Dump) -> Iterator[bytes]:
    splitter = PageSplitter()
    with _open(dump) as file, progress("reading pages") as advance:
        for _ in range(MAX_XML_BYTES // _CHUNK_BYTES):
            try:
                chunk = file.read(_CHUNK_BYTES)
            except EOFError:
                raise truncated(dump.path) from None
            except (OSError, zlib.error):
                raise damaged(dump.path, f"its {dump.compression} data does not decode") from None
            if not chunk:
                if DUMP_END not in splitter.rest:
                    raise truncated(dump.path)
                return
            for xml in splitter.feed(chunk):
                yield xml[max(xml.find(PAGE_START), 0) :]
                advance(1)


def _page(xml: bytes, dump: Dump) -> Page | None:
    if len(xml) > MAX_PAGE_BYTES or _OTHER_NAMESPACE.search(xml, 0, xml.find(b"<revision")):
        return None
    try:
        page = ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        raise damaged(dump.path, f"a page is not well-formed XML ({error})") from None
    title, revisions = page.findtext("title", ""), page.findall("revision")
    prefix, colon, _ = title.partition(":")
    if not revisions or (colon and prefix.casefold() in dump.namespaces | CANONICAL_NAMESPACES):
        return None
    text = revisions[-1].findtext("text", "")
    return Page(title, text, page.find("redirect") is not None)
