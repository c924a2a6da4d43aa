"""How much a page looks like a work's, and a section like a story, judged by markup alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from glotforge.wikipedia.plots.headings import LINK, TEMPLATE, Heading, find_headings, section_under
from glotforge.wikipedia.plots.names import fold
from glotforge.wikipedia.plots.tags import GAP, remove_hidden

# Plots come early, and their first lines show what they are.
_PAGE_CHARACTERS = 60_000
_SECTIONS = 6
_SECTION_CHARACTERS = 4_000
_HEADING_CHARACTERS = 50
_FULL_STORY_BYTES = 150

_TEMPLATE_NESTING = 3
_BRACES = re.compile(r"\{\{|\}\}")
_TEMPLATE_NAME = re.compile(r"\s*+([^{}|\n#<>\[\]*\x7f]{1,80}+)[\s\x7f]*+(?:\||$)")
_BOX_ARGUMENTS = 2
_PICTURE_OR_CATEGORY = re.compile(r"\[\[[^\[\]|:\n]{1,30}+:(?! )(?:[^\[\]]|\[\[[^\[\]]*+\]\])*+\]\]")
_MARKUP_LINE = re.compile(r"^[ \t\x7f]*+(?:[*#:;|!={}<].*)?$\n?", re.MULTILINE)
_SUBHEADING = re.compile(r"^=.*", re.MULTILINE)
_YEAR = re.compile(r"(?<!\d)\d{3,4}(?!\d)")
_FILM_CATALOGUE = re.compile(r"imdb(?:\.com/| ?)title|\btt\d{7}", re.IGNORECASE)
_FIRST_BOLD = re.compile(r"(?<!')(?:([«„“\"『《〈「])?('''++)([«„『《〈「])?)")


@dataclass(frozen=True)
class Section:
    """A top-level section. `story` runs from 0 to 1."""

    heading: str
    story: float
    wikitext: str


@dataclass(frozen=True)
class Outline:
    """What drafting needs of one article."""

    box: str | None
    is_work: bool
    sections: list[Section]
    lead: str


def outline(wikitext: str) -> Outline:
    """An article's infobox, any sign of a work, its first sections, and its lead as rough prose."""
    text = remove_hidden(wikitext[:_PAGE_CHARACTERS])
    headings = find_headings(text)
    lead = text[: headings[0].start] if headings else text
    prose = _prose(_without_templates(lead))
    top = [heading for heading in headings if heading.level <= 2][:_SECTIONS]
    sections = {
        fold(heading.text): _section(heading, place, section_under(heading, headings, text))
        for place, heading in reversed(list(enumerate(top)))
        if 0 < len(heading.text) <= _HEADING_CHARACTERS
    }
    is_work = _is_title_of_a_work(prose) or bool(_FILM_CATALOGUE.search(text[-_SECTION_CHARACTERS:]))
    return Outline(_box(lead), is_work, list(sections.values()), _plain(prose))


def _section(heading: Heading, place: int, wikitext: str) -> Section:
    wikitext = wikitext[:_SECTION_CHARACTERS]
    return Section(heading.text, _story(wikitext) / (1 + place / 4), wikitext)


def _story(wikitext: str) -> float:
    """A plot is running prose with no dates, no sources, no titles in italics and few links."""
    whole = _without_templates(_SUBHEADING.sub("", wikitext)).strip()
    prose = _prose(whole)
    plain = _plain(prose)
    # Bytes, not letters: a Chinese character says about as much as three Latin letters.
    size = len(plain.encode())
    if not size:
        return 0.0
    # Each divisor is the number of marks in a kilobyte that halves the score.
    marks = (
        len(_YEAR.findall(plain)) / 1.5
        + prose.count(GAP) / 1.5
        + prose.count("''") / 6
        + prose.count("[[") / 15
    )
    return min(len(prose) / len(whole), 1) * min(size / _FULL_STORY_BYTES, 1) / (1 + marks * 1000 / size)


def _box(lead: str) -> str | None:
    """The template that is called an infobox, or else the one outside the sentences with most arguments."""
    boxes = []
    for start, end in _outermost_templates(lead):
        body = lead[start + 2 : end - 2]
        if name := _TEMPLATE_NAME.match(body):
            opens_line = not start or lead[start - 1] in "\n}" + GAP
            ends_line = not lead[end : end + 1].strip("\n{" + GAP) or "\n" in body
            is_named, arguments = "infobox" in name[1].lower(), body.count("=")
            if is_named or (opens_line and ends_line and arguments >= _BOX_ARGUMENTS):
                boxes.append((is_named, arguments, " ".join(name[1].replace("_", " ").split())))
    return max(boxes)[2] if boxes else None


def _outermost_templates(wikitext: str) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for braces in _BRACES.finditer(wikitext):
        if braces[0] == "{{":
            start = start if depth else braces.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, braces.end()


def _is_title_of_a_work(lead: str) -> bool:
    """Wikis open with the subject in bold. A work's title is in italics or quotation marks as well."""
    bold = _FIRST_BOLD.search(lead)
    return bold is not None and bool(bold[1] or bold[3] or len(bold[2]) >= len("'''''"))


def _without_templates(wikitext: str) -> str:
    for _ in range(_TEMPLATE_NESTING):
        wikitext = TEMPLATE.sub(GAP, wikitext)
    return _PICTURE_OR_CATEGORY.sub("", wikitext)


def _prose(wikitext: str) -> str:
    return _MARKUP_LINE.sub("", wikitext)


def _plain(prose: str) -> str:
    return LINK.sub(r"\1", prose).replace("'''", "").replace("''", "").replace(GAP, "").strip()
