"""Finds plot headings and their sections, by line, so that broken markup elsewhere cannot hide them."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from glotforge.languages import Wikipedia
from glotforge.wikipedia.plots.emphasis import remove_emphasis
from glotforge.wikipedia.plots.limits import MAX_HEADING_CHARACTERS
from glotforge.wikipedia.plots.names import fold, name_set
from glotforge.wikipedia.plots.tags import GAP, remove_tags

_HEADING_LINE = re.compile(r"\n(=[^\n]*+)")
# In XML a heading follows a line break, the <text> tag, or an escaped comment or note.
_XML_HEADING_LINE = re.compile(rb"=(?<=[\n>;\[]=)[^\n]*+")
_MARKUP = re.compile(r"[{\[<&'\x7f]")
TEMPLATE = re.compile(r"\{\{[^{}]*+\}\}")
LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_VARIANT = re.compile(r"-\{(?:[a-zA-Z-]++:)?([^{};]*+)[^{}]*+\}-")


@dataclass(frozen=True)
class Heading:
    """A heading, with the offsets of its line."""

    level: int
    text: str
    start: int
    end: int


class PlotHeadings:
    """One wiki's plot headings. A strong one names a plot by itself; a weak one only on a work's page."""

    def __init__(self, wikipedia: Wikipedia) -> None:
        self._strong = name_set(wikipedia.headings)
        self._all = name_set(wikipedia.headings + wikipedia.weak_headings)
        self._history = frozenset(map(fold, wikipedia.history_headings))
        self._story = name_set(wikipedia.history_headings + wikipedia.story_subheadings)
        self._background = name_set(wikipedia.background_subheadings)

    def appear_in_xml(self, page_xml: bytes, history_is_plot: Callable[[], bool]) -> bool:
        """False only when no heading of the page can be a plot heading."""
        for line in _XML_HEADING_LINE.findall(page_xml):
            text = html.unescape(line.decode(errors="replace"))
            # A comment or a note may run over several lines, so one line cannot settle it.
            if "<" in text or ">" in text or "\n" in text:
                return True
            name = fold(_read_line(text)[1])
            if name in self._all or (name in self._history and history_is_plot()):
                return True
        return False

    def is_strong(self, heading: Heading) -> bool:
        """Whether the heading names a plot wherever it stands."""
        return fold(heading.text) in self._strong

    def names_plot(self, heading: Heading) -> bool:
        """Whether the heading is strong or weak."""
        return fold(heading.text) in self._all

    def names_history(self, heading: Heading) -> bool:
        """Whether the heading is a word that means both story and history."""
        return fold(heading.text) in self._history

    def story_parts(self, section: str) -> Iterator[str]:
        """A plot section's own text, then that of each subsection, less those on setting and characters."""
        headings = find_headings(section)
        starts = [heading.start for heading in headings] + [len(section)]
        yield section[: starts[0]]
        story_start = next((heading.start for heading in headings if self._names_story(heading)), 0)
        skipped_until = 0
        for heading, end in zip(headings, starts[1:], strict=True):
            if heading.start < skipped_until:
                continue
            if fold(heading.text) in self._background and not self._names_story(heading):
                # What lies between the background and the story is more background, under other names.
                own_end = heading.end + len(section_under(heading, headings, section))
                skipped_until = story_start if story_start > heading.start else own_end
            else:
                yield section[heading.end : end]

    def _names_story(self, heading: Heading) -> bool:
        return self.names_plot(heading) or fold(heading.text) in self._story


def find_headings(wikitext: str) -> list[Heading]:
    """Every heading of a text whose comments and notes have been removed."""
    headings = []
    for line in _HEADING_LINE.finditer("\n" + wikitext):
        level, text = _read_line(line[1])
        if level:
            headings.append(Heading(level, text, line.start(), line.end() - 1))
    return headings


def section_under(heading: Heading, headings: list[Heading], wikitext: str) -> str:
    """The text under a heading, with its subsections."""
    ends = (other.start for other in headings if other.start > heading.start and other.level <= heading.level)
    return wikitext[heading.end : next(ends, len(wikitext))]


def _read_line(line: str) -> tuple[int, str]:
    """The level and text of a heading; level 0 when the line is none."""
    line = line.rstrip(" \t\r" + GAP)
    level = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")))
    if not level or len(line) > MAX_HEADING_CHARACTERS:
        return level, ""
    text = line.strip("=")
    if _MARKUP.search(text):
        text = TEMPLATE.sub("", TEMPLATE.sub("", remove_tags(text)))
        text = LINK.sub(r"\1", _VARIANT.sub(r"\1", text))
        text = " ".join(html.unescape(remove_emphasis(text)).replace(GAP, "").split())
    return level, text.strip().rstrip(":： ")
