"""Ranks a wiki's headings by how much they look like a plot's, and its infoboxes by their plots."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from sys import intern

from glotforge.wikipedia.drafting.signs import Outline
from glotforge.wikipedia.plots.names import fold

# Some wikis set no title in italics, so other pages count too, but for little.
WEIGHT_OF_OTHER_PAGES = 0.1
# A heading must be seen a few times before its average is believed.
_DOUBT = 3
_EXAMPLES = 3
_EXAMPLE_CHARACTERS = 1_500
_HEADINGS_WITH_EXAMPLES = 4_000


@dataclass(frozen=True, slots=True)
class _Article:
    title: str
    box: str | None
    is_work: bool
    stories: dict[str, float]


@dataclass(frozen=True, order=True)
class Example:
    """The opening of one section, as wikitext."""

    score: float
    title: str
    wikitext: str


@dataclass(frozen=True)
class RankedHeading:
    """A heading that may be a plot's."""

    name: str
    pages: int
    story: float
    """How much its sections look like stories, on average."""
    story_of_work: float
    """The same, with each page weighted by how likely it is a work's."""
    overlap: float
    """The share of its pages that have the best heading too."""
    examples: list[Example]


@dataclass(frozen=True)
class RankedBox:
    """An infobox, the pages that have it, and the titles of those with a plot."""

    name: str
    pages: int
    with_plot: list[str]


@dataclass
class Ranking:
    """Keeps a few numbers for each article, and the text of only the best examples."""

    articles: list[_Article] = field(default_factory=list)
    _spellings: dict[str, str] = field(default_factory=dict)
    _examples: dict[str, list[Example]] = field(default_factory=dict)

    def add(self, title: str, page: Outline) -> None:
        """Count one article."""
        stories = {}
        for section in page.sections:
            key = self._key(section.heading)
            stories[key] = section.story
            score = section.story * (1 if page.is_work else WEIGHT_OF_OTHER_PAGES)
            example = Example(score, title, section.wikitext[:_EXAMPLE_CHARACTERS])
            self._examples[key] = sorted([*self._examples.get(key, []), example], reverse=True)[:_EXAMPLES]
        self.articles.append(_Article(title, page.box and self._key(page.box), page.is_work, stories))
        if len(self._examples) > _HEADINGS_WITH_EXAMPLES:
            best = sorted(self._examples.items(), key=lambda item: -sum(each.score for each in item[1]))
            self._examples = dict(best[: _HEADINGS_WITH_EXAMPLES // 2])

    def headings(self, most: int) -> list[RankedHeading]:
        """The likeliest plot headings, best first."""
        totals: defaultdict[str, float] = defaultdict(float)
        stories: defaultdict[str, float] = defaultdict(float)
        pages: Counter[str] = Counter()
        for article, weight in zip(self.articles, self._weights(), strict=True):
            for key, story in article.stories.items():
                totals[key] += weight * story
                stories[key] += story
                pages[key] += 1
        # The average counts for far more than the number, or a common heading such as History would win.
        scores = {
            key: pages[key] ** 0.5 * (total / (pages[key] + _DOUBT)) ** 3
            for key, total in totals.items()
            if total
        }
        best = sorted(scores, key=lambda key: (-scores[key], key))[:most]
        together = Counter(
            key for article in self.articles if best and best[0] in article.stories for key in article.stories
        )
        return [
            RankedHeading(
                self._spellings[key],
                pages[key],
                stories[key] / pages[key],
                totals[key] / pages[key],
                together[key] / pages[key],
                self._examples.get(key, []),
            )
            for key in best
        ]

    def boxes(self, headings: list[str]) -> list[RankedBox]:
        """The infoboxes of pages with one of these headings, those with most such pages first."""
        wanted = set(map(fold, headings))
        pages = Counter(article.box for article in self.articles)
        titles = defaultdict(list)
        for article in self.articles:
            if article.box and not wanted.isdisjoint(article.stories):
                titles[article.box].append(article.title)
        ranked = [RankedBox(self._spellings[box], pages[box], found) for box, found in titles.items()]
        return sorted(ranked, key=lambda box: (-len(box.with_plot), box.pages, box.name))

    def _weights(self) -> list[float]:
        """How likely each article is a work's. Pages with one infobox are all works, or none is."""
        pages = Counter(article.box for article in self.articles)
        works = Counter(article.box for article in self.articles if article.is_work)
        return [
            max(works[page.box] / pages[page.box] if page.box else page.is_work, WEIGHT_OF_OTHER_PAGES)
            for page in self.articles
        ]

    def _key(self, name: str) -> str:
        key = intern(fold(name))
        self._spellings.setdefault(key, name)
        return key
