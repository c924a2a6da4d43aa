"""Decides whether a page has a plot, and which paragraph it is."""

from dataclasses import dataclass

from glotforge.languages import Language
from glotforge.util.errors import ConfigError
from glotforge.wikipedia.plots.commentary import CommentaryCheck
from glotforge.wikipedia.plots.headings import Heading, PlotHeadings, find_headings, section_under
from glotforge.wikipedia.plots.inline import LineRenderer, WikiSyntax
from glotforge.wikipedia.plots.limits import MAX_HEADINGS, MAX_PAGE_CHARACTERS, UnusableMarkup
from glotforge.wikipedia.plots.names import fold
from glotforge.wikipedia.plots.paragraphs import prose_paragraphs
from glotforge.wikipedia.plots.tags import PARAGRAPH_BREAK, remove_hidden
from glotforge.wikipedia.plots.tidy import Tidier
from glotforge.wikipedia.plots.works import Subject, SubjectReader

UNKNOWN_KIND = "unknown"
_TOP_LEVEL = 2
_SECTIONS_TRIED = 3
_PARAGRAPHS_TRIED = 4
# On other pages, even those of films and books, "history" mostly tells how the subject came about.
_KINDS_WHOSE_HISTORY_IS_PLOT = frozenset({"game", "comic"})
_REDIRECT_CHARACTERS = 40


@dataclass(frozen=True)
class Plot:
    """The first paragraph of a plot section that tells the story.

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
    """A page without a usable plot. `text` is the paragraph that was turned down, if it came to that."""

    reason: str
    text: str = ""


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
        self._commentary = CommentaryCheck(language, wikipedia)

    def may_hold_plot(self, page_xml: bytes) -> bool:
        """A quick test on the raw bytes of a <page>. It is True of every page that has a plot."""
        return self._headings.appear_in_xml(
            page_xml, lambda: self._history_is_plot(page_xml.replace(b"&lt;", b"<").decode(errors="replace"))
        )

    def find(self, title: str, wikitext: str) -> Plot | Rejection:
        """The first paragraph of the page's plot section that tells the story."""
        if len(wikitext) > MAX_PAGE_CHARACTERS:
            return Rejection("page_too_large")
        if fold(wikitext.lstrip()[:_REDIRECT_CHARACTERS]).startswith(self._redirects):
            return Rejection("redirect")
        wikitext = remove_hidden(wikitext.replace("\r\n", "\n"))
        if wikitext.count("\n=") > MAX_HEADINGS:
            return Rejection("markup_too_complex")
        headings = find_headings(wikitext)
        candidates = self._best_headings(headings, wikitext)
        if not candidates:
            return Rejection("no_plot_heading")
        subject = self._subjects.read(wikitext, lead=wikitext[: headings[0].start])
        if subject.is_person:
            return Rejection("person")
        rule = self._admitting_rule(candidates[0], subject)
        if rule is None:
            return Rejection("not_a_work")
        sections = [(heading, section_under(heading, headings, wikitext)) for heading in candidates]
        kind = subject.infobox_kind or subject.category_kind or UNKNOWN_KIND
        try:
            return self._first_story(title, sections, kind, rule)
        except UnusableMarkup as problem:
            return Rejection(str(problem))

    def from_plain_text(self, text: str) -> Plot | Rejection:
        """The first paragraph of a plot that is already text, with one paragraph a line."""
        if len(text) > MAX_PAGE_CHARACTERS:
            return Rejection("page_too_large")
        text = self._tidier.mend_plain_text(remove_hidden(text.replace("\r\n", "\n")))
        for heading in find_headings(text):
            if heading.level <= _TOP_LEVEL and not self._headings.names_plot(heading):
                text = text[: heading.start]
                break
        renderer = LineRenderer(self._syntax, "")
        try:
            for first in prose_paragraphs(text.replace("\n", PARAGRAPH_BREAK), renderer, self._tidier):
                return Plot("", first.text, UNKNOWN_KIND, "plain_text", tuple(first.dropped_templates))
        except UnusableMarkup as problem:
            return Rejection(str(problem))
        return Rejection("no_prose")

    def _history_is_plot(self, wikitext: str) -> bool:
        return not _KINDS_WHOSE_HISTORY_IS_PLOT.isdisjoint(self._subjects.infobox_kinds(wikitext))

    def _best_headings(self, headings: list[Heading], wikitext: str) -> list[Heading]:
        """Strong before weak, then the highest level: a deeper plot is often a sequel's."""
        found = list(filter(self._headings.names_plot, headings))
        if strong := list(filter(self._headings.is_strong, found)):
            found = strong
        elif any(map(self._headings.names_history, headings)) and self._history_is_plot(wikitext):
            found = [each for each in headings if each in found or self._headings.names_history(each)]
        level = min((heading.level for heading in found), default=0)
        return [heading for heading in found if heading.level == level][:_SECTIONS_TRIED]

    def _admitting_rule(self, heading: Heading, subject: Subject) -> str | None:
        is_strong = self._headings.is_strong(heading)
        if subject.infobox_kind:
            return "infobox" if is_strong else "infobox_weak_heading"
        is_top = heading.level <= _TOP_LEVEL
        # Without a work's infobox, one doubtful sign is allowed: a weak heading, a deep one, or another box.
        if subject.category_kind and sum((not is_strong, not is_top, subject.has_other_infobox)) <= 1:
            return "category"
        if not (is_strong and is_top):
            return None
        if not subject.has_other_infobox:
            return "heading_only"
        # Series have boxes of their own, too many to list, but those name a screenwriter or the like.
        return "infobox_fields" if subject.has_work_fields else None

    def _first_story(
        self, title: str, sections: list[tuple[Heading, str]], kind: str, rule: str
    ) -> Plot | Rejection:
        renderer = LineRenderer(self._syntax, title)
        turned_down: list[str] = []
        for heading, section in sections:
            parts = list(self._headings.story_parts(section))
            for number, part in enumerate(parts):
                for paragraph in prose_paragraphs(part, renderer, self._tidier):
                    text, is_preamble = paragraph.text, number == 0 and len(parts) > 1
                    if self._commentary.tells_story(text, is_preamble, follows_commentary=bool(turned_down)):
                        return Plot(heading.text, text, kind, rule, tuple(paragraph.dropped_templates))
                    turned_down.append(text)
                    # Under a weak heading, such as "Contents", more commentary usually follows.
                    if len(turned_down) >= _PARAGRAPHS_TRIED or not self._headings.is_strong(heading):
                        break
        if turned_down:
            return Rejection("not_a_story", turned_down[0])
        for _, section in sections:
            for background in prose_paragraphs(section, renderer, self._tidier):
                return Rejection("only_background", background.text)
        return Rejection("no_prose")
