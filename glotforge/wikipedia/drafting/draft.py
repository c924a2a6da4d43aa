"""Reads the opening of a dump, and decides what goes into a wiki's rules."""

from dataclasses import dataclass
from pathlib import Path

from glotforge.languages import Language, Wikipedia
from glotforge.languages.loader import with_shared_entries
from glotforge.util.errors import InputError
from glotforge.util.progress import notice
from glotforge.wikipedia.drafting.habits import Habits, commonest
from glotforge.wikipedia.drafting.opening import first_pages
from glotforge.wikipedia.drafting.ranking import WEIGHT_OF_OTHER_PAGES, RankedBox, RankedHeading, Ranking
from glotforge.wikipedia.drafting.signs import outline
from glotforge.wikipedia.dump import check_ending, open_dump
from glotforge.wikipedia.plots import Plot, PlotFinder
from glotforge.wikipedia.plots.names import fold
from glotforge.wikipedia.plots.works import SubjectReader

_FILE, _TEMPLATE, _CATEGORY = 6, 10, 14
_HEADINGS_JUDGED, _OTHER_HEADINGS_SHOWN, _BOXES_SHOWN = 30, 5, 20
_LEAST_STORY, _CLEAR_STORY = 0.1, 0.6
_LEAST_PAGES_WITH_NO_WORK = 3
# Two words for a plot are seldom on one page, unlike Plot and Production.
_MOST_OVERLAP = 0.1
_LEAST_SHARE_OF_BEST = 0.6
_LEAST_SIMILARITY_OF_A_SYNONYM = 0.3
_LEAST_SHARE_WITH_PLOT = 0.25


@dataclass(frozen=True)
class Candidate:
    """A heading or an infobox, and the evidence for it."""

    name: str
    is_chosen: bool
    evidence: str
    examples: list[str]


@dataclass(frozen=True)
class Draft:
    """A wiki's likely rules. The first heading is the plot's; other chosen ones are weak headings."""

    dump: Path
    articles: int
    script: str
    spaces: bool
    has_capitals: bool
    keywords: dict[str, list[str]]
    """Redirect keywords and namespaces, under their keys in a language file."""
    headings: list[Candidate]
    infoboxes: list[Candidate]


def draft_rules(path: Path) -> Draft:
    """Rank the headings and infoboxes of a dump's first pages."""
    dump = open_dump(path)
    check_ending(dump)
    ranking, habits = Ranking(), Habits()
    for page in first_pages(dump):
        if not habits.add_redirect(page):
            parts = outline(page.text)
            ranking.add(page.title, parts)
            habits.add_article(page, parts.lead)
    ranked = ranking.headings(_HEADINGS_JUDGED)
    if not ranked or not _is_credible(ranked[0]):
        raise InputError(
            f"{path}: no heading on {_pages(len(ranking.articles))} looks like that of a plot. "
            "Give a dump with pages on films or novels, or write the language file by hand."
        )
    if ranked[0].story_of_work <= WEIGHT_OF_OTHER_PAGES:
        notice(
            f"Little shows that the pages with {ranked[0].name!r} are about works, so that heading is only "
            "a guess. Read its examples before you run."
        )
    keywords = _keywords(dump.namespaces, habits)
    chosen = [ranked[0], *(heading for heading in ranked[1:] if _is_synonym(heading, ranked[0]))]
    others = [heading for heading in ranked if heading not in chosen][:_OTHER_HEADINGS_SHOWN]
    rules = with_shared_entries(Wikipedia.model_validate({"headings": ["Plot"], **keywords}))
    finder = PlotFinder(Language(code="draft", name="Draft", spaces=habits.spaces, wikipedia=rules))
    boxes = ranking.boxes([heading.name for heading in chosen])[:_BOXES_SHOWN]
    return Draft(
        dump=path,
        articles=len(ranking.articles),
        script=habits.script,
        spaces=habits.spaces,
        has_capitals=habits.has_capitals,
        keywords=keywords,
        headings=[_heading(heading, heading in chosen, finder) for heading in chosen + others],
        infoboxes=[_infobox(box, SubjectReader(rules)) for box in boxes],
    )


def _is_credible(heading: RankedHeading) -> bool:
    """Any page has a section of plain prose. With no sign of a work, it takes several to mean something."""
    is_backed = heading.story_of_work > WEIGHT_OF_OTHER_PAGES or heading.pages >= _LEAST_PAGES_WITH_NO_WORK
    return heading.story >= _LEAST_STORY and (is_backed or heading.story >= _CLEAR_STORY)


def _is_synonym(heading: RankedHeading, best: RankedHeading) -> bool:
    share = _LEAST_SHARE_OF_BEST if heading.pages > 1 else 1
    least = max(share * best.story_of_work, _LEAST_SIMILARITY_OF_A_SYNONYM)
    return heading.overlap <= _MOST_OVERLAP and heading.story_of_work >= least


def _keywords(header: dict[int, str], habits: Habits) -> dict[str, list[str]]:
    """The header names each namespace once. The pages show its aliases, and need no header."""
    pictures = commonest(habits.picture_prefixes)
    closing = [name for name in commonest(habits.closing_prefixes) if name not in pictures]
    found = {
        "redirects": commonest(habits.redirects),
        "file_namespaces": [header.get(_FILE, ""), *pictures],
        "category_namespaces": [header.get(_CATEGORY, ""), *closing[:1]],
        "template_namespaces": [header.get(_TEMPLATE, "")],
    }
    return {key: _distinct(names) for key, names in found.items()}


def _distinct(names: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in filter(fold, names):
        first.setdefault(fold(name), name)
    return list(first.values())


def _heading(heading: RankedHeading, is_chosen: bool, finder: PlotFinder) -> Candidate:
    plots = {each.title: finder.find(each.title, f"== Plot ==\n{each.wikitext}") for each in heading.examples}
    return Candidate(
        heading.name,
        is_chosen,
        f"on {_pages(heading.pages)}, similarity to a plot {heading.story_of_work:.2f}",
        [f"{title}: {plot.text}" if isinstance(plot, Plot) else title for title, plot in plots.items()],
    )


def _infobox(box: RankedBox, shared: SubjectReader) -> Candidate:
    evidence = f"a plot on {len(box.with_plot):,} of {_pages(box.pages)}"
    examples = [", ".join(box.with_plot[:3])]
    if kind := shared.read(f"{{{{{box.name}}}}}", lead="").infobox_kind:
        return Candidate(box.name, False, f"{evidence}; already known on every wiki, as {kind}", examples)
    return Candidate(box.name, len(box.with_plot) >= _LEAST_SHARE_WITH_PLOT * box.pages, evidence, examples)


def _pages(count: int) -> str:
    return f"{count:,} page{'s' * (count != 1)}"
