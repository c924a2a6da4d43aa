"""Reads native speakers' verdicts back, and counts them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from glotforge.formats.compression import content_suffix
from glotforge.formats.row import Row, find_field
from glotforge.formats.rows import JSON_SUFFIXES, TABLE_SUFFIXES, stream_rows
from glotforge.tasks.corpus.review_sheets import INVALID, UNSURE, VALID
from glotforge.util.errors import InputError

_SPELLINGS = {
    **dict.fromkeys((VALID, "yes", "y", "true", "1", "1.0"), VALID),
    **dict.fromkeys((INVALID, "not valid", "no", "n", "false", "0", "0.0"), INVALID),
    **dict.fromkeys((UNSURE, "?"), UNSURE),
}


def verdict_files(folder: Path) -> list[Path]:
    """Every table in the folder, less hidden files and those that mark a sheet as open."""
    return sorted(
        path
        for path in folder.glob("*")
        if path.is_file()
        and content_suffix(path) in (*TABLE_SUFFIXES, *JSON_SUFFIXES, ".ods")
        and not path.name.startswith((".", "~$"))
    )


def read_verdicts(path: Path) -> list[dict[str, str]]:
    """The rows that have a verdict."""
    found: dict[str, dict[str, str]] = {}
    for row in stream_rows(path, ["story_id", "version", "verdict"]):
        written = _cell(row, "verdict")
        if not written:
            continue
        verdict = _SPELLINGS.get(unicodedata.normalize("NFKC", written).casefold().rstrip("."))
        if verdict is None:
            raise InputError(
                f"{row.place}: the verdict is {written[:40]!r}. Write {VALID}, {INVALID} or {UNSURE}."
            )
        fields = {name: _cell(row, name) for name in ("story_id", "version", "comment")}
        if not fields["story_id"] or not fields["version"]:
            raise InputError(f"{row.place}: a verdict lacks its story_id or version. Copy them back in.")
        if found.setdefault(fields["story_id"], fields | {"verdict": verdict})["verdict"] != verdict:
            raise InputError(f"{row.place}: this story has another verdict further up. Keep one.")
    return list(found.values())


def count_verdicts(verdicts: Iterable[Mapping[str, Any]]) -> dict[str, int]:
    """Stories judged, and those that most of their judges found valid. Being unsure is not a judgement."""
    by_story = _votes(verdicts)
    return {
        "judged": len(by_story),
        "valid": sum(votes[VALID] > votes[INVALID] for votes in by_story.values()),
        "disputed": sum(len(votes) > 1 for votes in by_story.values()),
    }


def judged_invalid(verdicts: Iterable[Mapping[str, Any]]) -> list[str]:
    """The ids of the stories that most of their judges found invalid."""
    return sorted(story_id for story_id, votes in _votes(verdicts).items() if votes[INVALID] > votes[VALID])


def _votes(verdicts: Iterable[Mapping[str, Any]]) -> dict[str, Counter[str]]:
    by_story: dict[str, Counter[str]] = defaultdict(Counter)
    for row in verdicts:
        if row["verdict"] != UNSURE:
            by_story[row["story_id"]][row["verdict"]] += 1
    return by_story


def _cell(row: Row, field: str) -> str:
    name = find_field(field, row, row.place)
    return "" if name is None or row[name] is None else str(row[name]).strip()
