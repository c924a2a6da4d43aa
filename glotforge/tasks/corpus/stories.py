"""Chooses which segmented narratives become stories, and gives each its split."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from glotforge.config.corpus import StorySettings
from glotforge.lake.schema import Row
from glotforge.languages import Language
from glotforge.tasks.corpus.duplicates import Sketch, find_duplicates
from glotforge.tasks.corpus.splits import Split, split_of, work_id_of
from glotforge.text.language_check import LanguageCheck
from glotforge.util.drops import Drops
from glotforge.util.hashing import digest, unit_hash

_COPIED = ("title", "sentences", "source", "page_id", "revision", "licence", "wikidata_id", "kind", "rule")


@dataclass(frozen=True, slots=True)
class _Candidate:
    """What the first pass keeps of a row."""

    row_hash: str
    story_id: str
    work_id: str
    preference: tuple[bool, bool, bool, int]
    sketch: Sketch


_Fates = defaultdict[tuple[str, str], list[tuple[str | None, _Candidate | None]]]
"""By id and row hash: why each such row is dropped, if it is, and the row that is kept in its place."""


def select_stories(
    read: Callable[[], Iterable[Row]], language: Language, settings: StorySettings, drops: Drops
) -> Iterator[Row]:
    """Yield the stories of one wiki or corpus, and hand the other rows to `drops`.

    `read` is called twice and may give the rows in any order: the same ones are chosen.
    """
    is_zero_shot = language.code in settings.zero_shot
    fates: _Fates = defaultdict(list)
    candidates = sorted(
        _candidates(read(), language, settings, fates),
        key=lambda candidate: (candidate.preference, candidate.story_id, candidate.row_hash),
    )
    distinct = _without_duplicates(candidates, settings.near_duplicate_threshold, fates)
    _apply_caps(distinct, settings, is_zero_shot, fates)
    for row in read():
        reason, twin = fates[row["story_id"], _row_hash(row)].pop()
        story = _story(row, is_zero_shot)
        if reason is None:
            yield story
        elif twin:  # It is as much a test story as its twin is.
            copy = {"split": split_of(twin.work_id, is_zero_shot), "detail": f"a copy of {twin.story_id}"}
            drops.reject(reason, row["story_id"], **story | copy)
        else:
            templates = ", ".join(row["dropped_templates"]) if reason == "has_hole" else None
            drops.reject(reason, row["story_id"], detail=templates, **story)


def _candidates(
    rows: Iterable[Row], language: Language, settings: StorySettings, fates: _Fates
) -> Iterator[_Candidate]:
    check = LanguageCheck(language)
    for row in rows:
        if reason := _unusable(row, settings) or check.drop_reason(row["text"]):
            fates[row["story_id"], _row_hash(row)].append((reason, None))
            continue
        # Of several copies, the one that sorts first stays: the best documented, the whole, the newest.
        preference = (
            not row["wikidata_id"],
            row["source"] != "dump",
            bool(row["dropped_templates"]),
            -(row["revision"] or 0),
        )
        work_id = work_id_of(row["title"], row["wikidata_id"])
        yield _Candidate(_row_hash(row), row["story_id"], work_id, preference, Sketch.of(row["text"]))


def _unusable(row: Row, settings: StorySettings) -> str | None:
    if len(row["sentences"]) < settings.min_sentences:
        return "too_short"
    if len(row["sentences"]) > settings.max_sentences:
        return "too_long"
    return "has_hole" if settings.drop_holes and row["dropped_templates"] else None


def _row_hash(row: Row) -> str:
    """Tells apart two rows with one id, as when a page is in two dumps."""
    return digest([row[key] for key in (*_COPIED, "dropped_templates")])[:24]


def _without_duplicates(
    candidates: list[_Candidate], threshold: float, fates: _Fates
) -> Iterator[_Candidate]:
    first_of_id: dict[str, _Candidate] = {}
    for candidate in candidates:
        if (first := first_of_id.setdefault(candidate.story_id, candidate)) is not candidate:
            fates[candidate.story_id, candidate.row_hash].append(("duplicate", first))
    firsts = list(first_of_id.values())
    for candidate, copy in zip(
        firsts, find_duplicates([one.sketch for one in firsts], threshold), strict=True
    ):
        if copy:
            fates[candidate.story_id, candidate.row_hash].append((copy[0], firsts[copy[1]]))
        else:
            yield candidate


def _apply_caps(
    candidates: Iterable[_Candidate], settings: StorySettings, is_zero_shot: bool, fates: _Fates
) -> None:
    """A cap keeps the works with the lowest hashes: a fair sample, and one that a higher cap only adds to."""
    caps = {"train": settings.max_train, "validation": settings.max_validation, "test": settings.max_test}
    taken: Counter[Split] = Counter()
    for candidate in sorted(candidates, key=lambda candidate: unit_hash("cap", candidate.work_id)):
        split = split_of(candidate.work_id, is_zero_shot)
        is_full = taken[split] == caps[split]
        taken[split] += not is_full
        fates[candidate.story_id, candidate.row_hash].append((f"over_{split}_cap" if is_full else None, None))


def _story(row: Row, is_zero_shot: bool) -> Row:
    work_id = work_id_of(row["title"], row["wikidata_id"])
    # Without an id, another wiki's title for the work may fall in any split. The `works` table tells more.
    trainable_elsewhere = (is_zero_shot and split_of(work_id) == "train") if row["wikidata_id"] else None
    return {
        "story_id": row["story_id"],
        "work_id": work_id,
        "language": row["language"],
        "split": split_of(work_id, is_zero_shot),
        **{key: row[key] for key in _COPIED},
        "has_hole": bool(row["dropped_templates"]),
        "trainable_elsewhere": trainable_elsewhere,
    }
