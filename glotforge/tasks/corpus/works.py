"""Joins the stories that tell of one work: by Wikidata id, or else by title, year, rare names and numbers."""

import math
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex
from anyascii import anyascii

from glotforge.lake.schema import Row
from glotforge.tasks.corpus.splits import work_id_of

# A term in more of a wiki's stories than this says little. Leaving it out also keeps the join linear.
MAX_STORIES_A_TERM = 40
MAX_STORIES_A_TITLE = 1_000
# Each shared name scores 1 / sqrt(stories that have it). Chosen on training and validation stories.
MIN_SCORE = 1.0
MIN_SHARED_NAMES = 2
TITLE_SCORE = 1_000

_QUALIFIER = regex.compile(r"(?<=\S)\s*\(([^()]*)\)$")
_YEAR = regex.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_CASED = r"\p{Lu}[\p{Lu}\p{Ll}\p{M}]+"
_NAME = regex.compile(rf"(?<![\p{{Lu}}\p{{Ll}}]){_CASED}(?:[ -]{_CASED})*|\d{{3,}}")


@dataclass(frozen=True, slots=True)
class _Story:
    """What the join keeps of a row."""

    story_id: str
    language: str
    split: str
    wikidata_id: str | None
    full_title: str
    title: str
    """Without its qualifier, case, punctuation and accents."""
    year: int | None
    terms: tuple[str, ...]

    @classmethod
    def of(cls, row: Row) -> "_Story":
        title = unicodedata.normalize("NFKC", row["title"]).replace("_", " ").strip()
        qualifier = _QUALIFIER.search(title)
        year = _YEAR.search(qualifier[1]) if qualifier else None
        title = _QUALIFIER.sub("", title)
        return cls(
            **{key: row[key] for key in ("story_id", "language", "split", "wikidata_id")},
            full_title=work_id_of(row["title"], None),
            title=_NOT_ALPHANUMERIC.sub("", _without_accents(title).casefold()) or title,
            year=int(year[0]) if year else None,
            terms=tuple(sorted(set(map(sys.intern, _terms(row["sentences"]))))),
        )


def join_works(rows: Iterable[Row]) -> list[Row]:
    """For each story: its `work`, whether it `has_wikidata_id`, and what it was `joined_by`.

    `work` is a Wikidata id, or else the first id of its stories. Two Wikidata ids are never joined.
    """
    from scipy.cluster.hierarchy import DisjointSet  # Slow to import, and `status` does not need it.

    stories = sorted(map(_Story.of, rows), key=lambda story: story.story_id)
    works = DisjointSet(range(len(stories)))
    ids = {n: story.wikidata_id for n, story in enumerate(stories)}  # Of each set's root.
    evidence: defaultdict[int, set[str]] = defaultdict(set)
    for one, other, reason in (*_equal_ids(stories), *_best_matches(stories)):
        known = {ids[works[one]], ids[works[other]]} - {None}
        if len(known) < 2:
            works.merge(one, other)
            ids[works[one]] = known.pop() if known else None
            evidence[one].add(reason)
            evidence[other].add(reason)
    names: dict[int, str] = {}
    return [
        {
            "story_id": story.story_id,
            "language": story.language,
            "split": story.split,
            "work": names.setdefault(works[n], ids[works[n]] or story.story_id),
            "has_wikidata_id": bool(story.wikidata_id),
            "joined_by": sorted(evidence.get(n, ())),
        }
        for n, story in enumerate(stories)
    ]


def _equal_ids(stories: Sequence[_Story]) -> Iterator[tuple[int, int, str]]:
    """Stories with one Wikidata id, and copies of one article."""
    first: dict[object, int] = {}
    for n, story in enumerate(stories):
        for reason, key in (
            ("wikidata_id", story.wikidata_id),
            ("article", (story.language, story.full_title)),
        ):
            if key and first.setdefault(key, n) != n:
                yield first[key], n, reason


def _best_matches(stories: Sequence[_Story]) -> Iterator[tuple[int, int, str]]:
    """Pairs in which each is the other's best match in its wiki, the surest first. Ties are all kept."""
    scores = {(min(a, b), max(a, b)): score for a, b, score in _matches(stories)}
    best: defaultdict[tuple[int, str], float] = defaultdict(float)
    for pair, score in scores.items():
        for one, other in (pair, pair[::-1]):
            best[one, stories[other].language] = max(best[one, stories[other].language], score)
    for (one, other), score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
        if score == best[one, stories[other].language] == best[other, stories[one].language]:
            yield one, other, "title" if stories[one].title == stories[other].title else "names"


def _matches(stories: Sequence[_Story]) -> Iterator[tuple[int, int, float]]:
    """What each story without a Wikidata id may be in other wikis, through an inverted index."""
    titled: defaultdict[str, list[int]] = defaultdict(list)
    index: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    wanted = {term for story in stories if not story.wikidata_id for term in story.terms}
    for n, story in enumerate(stories):
        titled[story.title].append(n)
        for term in wanted.intersection(story.terms):
            index[story.language][term].append(n)
    for n, story in enumerate(stories):
        if story.wikidata_id:
            continue
        namesakes = titled[story.title] if len(titled[story.title]) <= MAX_STORIES_A_TITLE else ()
        weights: defaultdict[int, dict[str, float]] = defaultdict(dict, {other: {} for other in namesakes})
        for postings in (index[code] for code in list(index) if code != story.language):
            for term in story.terms:
                others = postings.get(term, ())
                frequency = max(len(others), len(index[story.language][term]))
                for other in others if frequency <= MAX_STORIES_A_TERM else ():
                    name = term.rpartition(" ")[2]  # "Ann Lee" and "Lee" are one piece of evidence.
                    weights[other][name] = max(weights[other].get(name, 0), frequency**-0.5)
        for other, shared in weights.items():
            if (score := _score(story, stories[other], shared.values())) >= MIN_SCORE:
                yield n, other, score


def _score(one: _Story, other: _Story, shared: Collection[float]) -> float:
    """A title beats any names, which break its ties. Wikis may date a work a year apart, but not more."""
    if one.language == other.language or (one.year and other.year and abs(one.year - other.year) > 1):
        return 0
    same_year = bool(one.year) and one.year == other.year
    if one.title == other.title:
        return TITLE_SCORE * (1 + same_year) + math.fsum(shared)
    return same_year / 2 + math.fsum(shared) if len(shared) >= MIN_SHARED_NAMES else 0


def _terms(sentences: Iterable[str]) -> Iterator[str]:
    """Numbers, and the last word and last two words of each name, in Latin letters."""
    for sentence in sentences:
        for match in _NAME.finditer(sentence):
            words = anyascii(match[0]).lower().replace("-", " ").split()
            if match.start() or len(words) > 1 or match[0].isdigit():  # Any word may start a sentence.
                yield from (" ".join(words[-1:]), " ".join(words[-2:]))


def _without_accents(text: str) -> str:
    return regex.sub(r"(?<=\p{Latin})\p{M}+", "", unicodedata.normalize("NFKD", text))
