"""Reads the first pages of a dump."""

from collections.abc import Iterator
from dataclasses import dataclass

from glotforge.util.progress import progress
from glotforge.wikipedia.dump import Dump, truncated, unpacked
from glotforge.wikipedia.page_reader import is_article, latest_revision, namespace_names, parse_page
from glotforge.wikipedia.page_splitter import DUMP_END, MAX_PAGE_BYTES, PAGE_START, PageSplitter

MAX_ARTICLES = 20_000
MAX_XML_BYTES = 256 << 20
_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Page:
    """An article or a redirect."""

    title: str
    text: str
    is_redirect: bool


def first_pages(dump: Dump) -> Iterator[Page]:
    """Pages of the main namespace, until MAX_ARTICLES articles or MAX_XML_BYTES have been read."""
    articles, namespaces = 0, namespace_names(dump)
    for xml in _page_elements(dump):
        if len(xml) > MAX_PAGE_BYTES or not is_article(xml[: xml.find(b"<revision")], namespaces):
            continue
        page = parse_page(xml, dump)
        if (revision := latest_revision(page)) is not None:
            is_redirect = page.find("redirect") is not None
            yield Page(page.findtext("title", ""), revision.findtext("text", ""), is_redirect)
            articles += not is_redirect
            if articles == MAX_ARTICLES:
                return


def _page_elements(dump: Dump) -> Iterator[bytes]:
    splitter = PageSplitter()
    with unpacked(dump.path) as file, progress("reading pages") as advance:
        while file.tell() < MAX_XML_BYTES and (chunk := file.read(_CHUNK_BYTES)):
            for xml in splitter.feed(chunk):
                yield xml[max(xml.find(PAGE_START), 0) :]
                advance(1)
        if file.tell() < MAX_XML_BYTES and DUMP_END not in splitter.rest:
            raise truncated(dump.path)
