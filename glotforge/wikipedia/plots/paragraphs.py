"""Finds the paragraphs of prose in a section."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from glotforge.wikipedia.plots.emphasis import is_wholly_emphasised
from glotforge.wikipedia.plots.inline import LineRenderer
from glotforge.wikipedia.plots.limits import MAX_LINES, MAX_PARAGRAPH_CHARACTERS, UnusableMarkup
from glotforge.wikipedia.plots.lines import logical_lines
from glotforge.wikipedia.plots.tags import GAP, remove_tags
from glotforge.wikipedia.plots.tidy import Tidier

# Lists, indents, rules, headings, tables, and what is left of a table or template that was never closed.
_BLOCK_LINE = re.compile(r"[*#:;|!]|----|\{\||=.*=$|\{\{[^}]*+$")
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_SENTENCE_END = re.compile(r"[.!?…。！？．؟।](?<!\d\.)")
_WIDE_CHARACTER = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")
_LETTER = re.compile(r"[^\W\d_]")
_LABEL_WIDTH = 40
_PADDING = " \t\n" + GAP


@dataclass
class Paragraph:
    """Text, and the unknown templates dropped from inside it."""

    text: str = ""
    dropped_templates: list[str] = field(default_factory=list)


def prose_paragraphs(section: str, renderer: LineRenderer, tidier: Tidier) -> Iterator[Paragraph]:
    """The paragraphs that are prose, not labels, hatnotes or lead-ins to a list."""
    for paragraph in _paragraphs(remove_tags(section), renderer):
        paragraph.text = tidier.tidy(paragraph.text)
        if _is_prose(paragraph.text) and not tidier.is_hatnote(paragraph.text):
            yield paragraph


def _paragraphs(section: str, renderer: LineRenderer) -> Iterator[Paragraph]:
    paragraph = Paragraph()
    between_lines: list[str] = []
    for number, line in enumerate(logical_lines(section)):
        if number > MAX_LINES:
            raise UnusableMarkup("markup_too_complex")
        line = line.strip(_PADDING)
        if not line or _BLOCK_LINE.match(line) or (not paragraph.text and is_wholly_emphasised(line)):
            pieces, dropped = ["", ""], list[str]()
        else:
            text, dropped = renderer.render(line)
            pieces = _BLANK_LINE.split(text)
        for position, piece in enumerate(pieces):
            if position and paragraph.text:
                yield paragraph
                paragraph, between_lines = Paragraph(), []
            if piece.strip(_PADDING):
                paragraph.text += " " + piece
                paragraph.dropped_templates += between_lines + dropped
                between_lines = []
            elif paragraph.text:
                # A template alone on a line is a banner, unless the paragraph goes on after it.
                between_lines += dropped
            if len(paragraph.text) > MAX_PARAGRAPH_CHARACTERS:
                raise UnusableMarkup("paragraph_too_long")
    if paragraph.text:
        yield paragraph


def _is_prose(text: str) -> bool:
    if not _LETTER.search(text):
        return False
    if _SENTENCE_END.search(text) or text.endswith("."):
        return True
    return width(text) >= _LABEL_WIDTH and not text.endswith((":", "："))


def width(text: str) -> int:
    """A length that compares across scripts: a Chinese character says about as much as three letters."""
    return len(text) + 2 * len(_WIDE_CHARACTER.findall(text))
