"""Turns one page's XML into a plot, or into the reason why it has none."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree import ElementTree

from glotforge.languages import Language
from glotforge.util.errors import InputError
from glotforge.wikipedia.dump import Dump, damaged
from glotforge.wikipedia.page_splitter import MAX_PAGE_BYTES, PAGE_START
from glotforge.wikipedia.plots import Plot, PlotFinder, Rejection

# These names work on every wiki, whatever its header lists.
_SUBJECTS = ("user", "wikipedia", "project", "file", "image", "mediawiki", "template", "help", "category")
_CANONICAL_NAMESPACES = ("talk", *_SUBJECTS, *(f"{name} talk" for name in _SUBJECTS))
_PAGE_OPENING = re.compile(rb"\s*+(?:<!--.*?-->\s*+)*+<page>", re.DOTALL)
_TITLE = re.compile(rb"<title>([^<]*)")
_NAMESPACE = re.compile(rb"<ns>\s*(-?\d+)")
_ID = re.compile(rb"<id>\s*(\d{1,18})\s*<")
TITLE_CHARACTERS = 300
# Tables hold ids as 64-bit integers.
MAX_ID = 2**63 - 1


@dataclass(frozen=True)
class Narrative:
    """A plot and the page that it is from."""

    title: str
    page_id: int | None
    revision: int | None
    licence: str | None
    plot: Plot


class DroppedPage(NamedTuple):
    """A page without a plot. `text` is the paragraph that was turned down, if it came to that."""

    reason: str
    title: str
    page_id: int | None
    licence: str | None
    text: str

    @classmethod
    def of(cls, rejection: Rejection, title: str, page_id: int | None, licence: str | None) -> "DroppedPage":
        return cls(rejection.reason, title[:TITLE_CHARACTERS], page_id, licence, rejection.text)


class PageReader:
    """Rejects most pages from their raw bytes, and parses only those that may hold a plot."""

    def __init__(self, dump: Dump, language: Language) -> None:
        self._dump = dump
        self._finder = PlotFinder(language)
        wiki = language.wikipedia
        assert wiki, "PlotFinder refuses a language with no wiki"
        local = (*wiki.file_namespaces, *wiki.category_namespaces, *wiki.template_namespaces)
        self._namespaces = namespace_names(dump, local)

    def read(self, xml: bytes) -> Narrative | DroppedPage:
        """`xml` runs from the end of the page before to this page's end tag."""
        outcome = self._judge(xml)
        if isinstance(outcome, Narrative):
            return outcome
        fields = xml[: xml.find(b"<revision")]
        page_id, title = _ID.search(fields), html.unescape(_title(fields))
        return DroppedPage.of(outcome, title, int(page_id[1]) if page_id else None, self._dump.licence)

    def _judge(self, xml: bytes) -> Narrative | Rejection:
        opening = _PAGE_OPENING.match(xml)
        if not opening or xml.find(PAGE_START, opening.end()) >= 0:
            raise _damaged_page(self._dump, xml, "has lost a <page> or </page> tag")
        if b"\0" in xml:  # What a crash or a sparse download leaves.
            raise _damaged_page(self._dump, xml, "holds zero bytes")
        if len(xml) > MAX_PAGE_BYTES:
            return Rejection("page_too_large")
        fields = xml[: xml.find(b"<revision")]
        if not is_article(fields, self._namespaces):
            return Rejection("not_an_article")
        if b"<redirect" in fields:
            return Rejection("redirect")
        # To an XML parser a bare CR ends a line, so it must to the quick test as well.
        if not self._finder.may_hold_plot(xml.replace(b"\r", b"\n") if b"\r" in xml else xml):
            return Rejection("no_plot_heading")
        return self._parse(xml)

    def _parse(self, xml: bytes) -> Narrative | Rejection:
        page = parse_page(xml, self._dump)
        title = page.findtext("title")
        if not title:
            return Rejection("no_title")
        revision = latest_revision(page)
        if revision is None:
            return Rejection("no_revision")
        plot = self._finder.find(title, revision.findtext("text", ""))
        if isinstance(plot, Rejection):
            return plot
        return Narrative(title, _id(page), _id(revision), self._dump.licence, plot)


def namespace_names(dump: Dump, aliases: Iterable[str] = ()) -> set[str]:
    """In lower case. Schemas before 0.6 give a page's namespace only in its title."""
    return {name.casefold() for name in (*_CANONICAL_NAMESPACES, *dump.namespaces.values(), *aliases)}


def is_article(fields: bytes, namespaces: set[str]) -> bool:
    """Whether a page is in the main namespace. `fields` is its XML up to the first revision."""
    if namespace := _NAMESPACE.search(fields):
        return namespace[1] == b"0"
    prefix, colon, _ = _title(fields).partition(":")
    return not colon or prefix.casefold() not in namespaces


def parse_page(xml: bytes, dump: Dump) -> ElementTree.Element:
    """One <page> element."""
    try:
        return ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        raise _damaged_page(dump, xml, f"is not well-formed XML ({error})") from None


def latest_revision(page: ElementTree.Element) -> ElementTree.Element | None:
    """Imported revisions have late ids and early dates, so the date comes first."""
    revisions = page.iterfind("revision")
    return max(revisions, key=lambda one: (one.findtext("timestamp", ""), _id(one) or 0), default=None)


def parse_id(value: object) -> int | None:
    """A page's or a revision's id, or None if `value` is not one."""
    text = str(value).strip()
    return int(text) if re.fullmatch(r"[0-9]{1,19}", text) and int(text) <= MAX_ID else None


def _id(element: ElementTree.Element) -> int | None:
    return parse_id(element.findtext("id"))


def _damaged_page(dump: Dump, xml: bytes, fault: str) -> InputError:
    return damaged(dump.path, f"the page {_title(xml)[:80]!r} {fault}")


def _title(xml: bytes) -> str:
    title = _TITLE.search(xml)
    return title[1].decode(errors="replace") if title else ""
