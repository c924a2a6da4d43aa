"""Chooses which segmented narratives become stories, and gives each its split."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from glotforge.config.corpus import StorySettings
from glotforge.lake.schema import Row
from glotforge.languages import Language
from glotforge.tasks.corpus.duplicates import Sketch, duplicate_reasons
from glotforge.tasks.corpus.splits import Split, split_of, work_id_of
from glotforge.text.language_check import LanguageCheck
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


def select_stories(
    read: Callable[[], Iterable[Row]], language: Language, settings: StorySettings, drops: Counter[str]
) -> Iterator[Row]:
    """Yield the stories and count the other rows in `drops`, by reason.

    `read` is called twice and may give the rows in any order: the same ones are chosen.
    """
    is_zero_shot = language.code in settings.zero_shot
    candidates = sorted(
        _candidates(read(), language, settings, drops),
        key=lambda candidate: (candidate.preference, candidate.story_id, candidate.row_hash),
    )
    candidates = _without_duplicates(candidates, settings.near_duplicate_threshold, drops)
    chosen = {
        candidate.story_id: candidate for candidate in _within_caps(candidates, settings, is_zero_shot, drops)
    }
    for row in read():
        candidate = chosen.get(row["story_id"])
        if candidate and candidate.row_hash == _row_hash(row):
            del chosen[candidate.story_id]
            yield _story(row, candidate.work_id, language, is_zero_shot)


def _candidates(
    rows: Iterable[Row], language: Language, settings: StorySettings, drops: Counter[str]
) -> Iterator[_Candidate]:
    check = LanguageCheck(language)
    for row in rows:
        if reason := _unusable(row, settings) or check.drop_reason(row["text"]):
            drops[reason] += 1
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
    candidates: list[_Candidate], threshold: float, drops: Counter[str]
) -> list[_Candidate]:
    first_of_id: dict[str, _Candidate] = {}
    for candidate in candidates:
        if first_of_id.setdefault(candidate.story_id, candidate) is not candidate:
            drops["duplicate"] += 1
    reasons = duplicate_reasons([candidate.sketch for candidate in first_of_id.values()], threshold)
    drops.update(filter(None, reasons))
    return [candidate for candidate, reason in zip(first_of_id.values(), reasons, strict=True) if not reason]


def _within_caps(
    candidates: list[_Candidate], settings: StorySettings, is_zero_shot: bool, drops: Counter[str]
) -> Iterator[_Candidate]:
    """A cap keeps the works with the lowest hashes: a fair sample, and one that a higher cap only adds to."""
    caps = {"train": settings.max_train, "validation": settings.max_validation, "test": settings.max_test}
    taken: Counter[Split] = Counter()
    for candidate in sorted(candidates, key=lambda candidate: unit_hash("cap", candidate.work_id)):
        split = split_of(candidate.work_id, is_zero_shot)
        if taken[split] == caps[split]:
            drops[f"over_{split}_cap"] += 1
        else:
            taken[split] += 1
            yield candidate


def _story(row: Row, work_id: str, language: Language, is_zero_shot: bool) -> Row:
    # Without an id, another wiki's title for the work may fall in any split. The `works` table tells more.
    trainable_elsewhere = (is_zero_shot and split_of(work_id) == "train") if row["wikidata_id"] else None
    return {
        "story_id": row["story_id"],
        "work_id": work_id,
        "language": language.code,
        "split": split_of(work_id, is_zero_shot),
        **{key: row[key] for key in _COPIED},
        "has_hole": bool(row["dropped_templates"]),
        "trainable_elsewhere": trainable_elsewhere,
    }
