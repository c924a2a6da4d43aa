"""Decides whether a page has a plot, and which paragraph it is."""

from dataclasses import dataclass

from glotforge.languages import Language
from glotforge.util.errors import ConfigError
from glotforge.wikipedia.plots.headings import Heading, PlotHeadings, find_headings, section_under
from glotforge.wikipedia.plots.inline import LineRenderer, WikiSyntax
from glotforge.wikipedia.plots.limits import MAX_HEADINGS, MAX_PAGE_CHARACTERS, UnusableMarkup
from glotforge.wikipedia.plots.names import fold
from glotforge.wikipedia.plots.paragraphs import first_paragraph
from glotforge.wikipedia.plots.tags import PARAGRAPH_BREAK, remove_hidden
from glotforge.wikipedia.plots.tidy import Tidier
from glotforge.wikipedia.plots.works import Subject, SubjectReader

UNKNOWN_KIND = "unknown"
_TOP_LEVEL = 2
_SECTIONS_TRIED = 3
_REDIRECT_CHARACTERS = 40


@dataclass(frozen=True)
class Plot:
    """The first paragraph of a plot section.

    `rule` is what admitted the page. `dropped_templates` names the templates that were dropped from inside
    the paragraph and may have left a hole.
    """

    heading: str
    text: str
    kind: str
    rule: str
    dropped_templates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rejection:
    """A page without a usable plot."""

    reason: str


class PlotFinder:
    """Finds plots in the pages of one wiki. Build it once and use it for every page."""

    def __init__(self, language: Language) -> None:
        wikipedia = language.wikipedia
        if wikipedia is None:
            raise ConfigError(
                f"The language file for {language.name} has no [wikipedia] table. "
                f"Add languages/{language.code}.toml to the workspace, with the wiki's plot headings."
            )
        self._redirects = tuple(map(fold, wikipedia.redirects))
        self._headings = PlotHeadings(wikipedia)
        self._subjects = SubjectReader(wikipedia)
        self._syntax = WikiSyntax(wikipedia)
        self._tidier = Tidier(language, wikipedia)

    def may_hold_plot(self, page_xml: bytes) -> bool:
        """A quick test on the raw bytes of a <page>. It is True of every page that has a plot."""
        return self._headings.appear_in_xml(page_xml)

    def find(self, title: str, wikitext: str) -> Plot | Rejection:
        """The first paragraph of the page's plot section."""
        if len(wikitext) > MAX_PAGE_CHARACTERS:
            return Rejection("page_too_large")
        if fold(wikitext.lstrip()[:_REDIRECT_CHARACTERS]).startswith(self._redirects):
            return Rejection("redirect")
        wikitext = remove_hidden(wikitext.replace("\r\n", "\n"))
        if wikitext.count("\n=") > MAX_HEADINGS:
            return Rejection("markup_too_complex")
        headings = find_headings(wikitext)
        candidates = self._best_headings(headings)
        if not candidates:
            return Rejection("no_plot_heading")
        subject = self._subjects.read(wikitext, lead=wikitext[: headings[0].start])
        if subject.is_person:
            return Rejection("person")
        rule = self._admitting_rule(candidates[0], subject)
        if rule is None:
            return Rejection("not_a_work")
        sections = [(heading.text, section_under(heading, headings, wikitext)) for heading in candidates]
        return self._first_plot(title, sections, subject.infobox_kind or subject.category_kind, rule)

    def from_plain_text(self, text: str) -> Plot | Rejection:
        """The first paragraph of a plot that is already text, with one paragraph a line."""
        if len(text) > MAX_PAGE_CHARACTERS:
            return Rejection("page_too_large")
        text = self._tidier.mend_plain_text(remove_hidden(text.replace("\r\n", "\n")))
        for heading in find_headings(text):
            if heading.level <= _TOP_LEVEL and not self._headings.names_plot(heading):
                text = text[: heading.start]
                break
        return self._first_plot("", [("", text.replace("\n", PARAGRAPH_BREAK))], None, "plain_text")

    def _best_headings(self, headings: list[Heading]) -> list[Heading]:
        """Strong before weak, then the highest level: a deeper plot is often a sequel's."""
        found = list(filter(self._headings.names_plot, headings))
        found = list(filter(self._headings.is_strong, found)) or found
        level = min((heading.level for heading in found), default=0)
        return [heading for heading in found if heading.level == level][:_SECTIONS_TRIED]

    def _admitting_rule(self, heading: Heading, subject: Subject) -> str | None:
        is_strong = self._headings.is_strong(heading)
        if subject.infobox_kind:
            return "infobox" if is_strong else "infobox_weak_heading"
        if not is_strong or heading.level > _TOP_LEVEL:
            return None
        if subject.category_kind:
            return "category"
        return None if subject.has_other_infobox else "heading_only"

    def _first_plot(
        self, title: str, sections: list[tuple[str, str]], kind: str | None, rule: str
    ) -> Plot | Rejection:
        renderer = LineRenderer(self._syntax, title)
        try:
            for heading, section in sections:
                if paragraph := first_paragraph(section, renderer, self._tidier):
                    dropped = tuple(paragraph.dropped_templates)
                    return Plot(heading, paragraph.text, kind or UNKNOWN_KIND, rule, dropped)
        except UnusableMarkup as problem:
            return Rejection(str(problem))
        return Rejection("no_prose")
