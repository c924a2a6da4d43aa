"""Reads sentences with ratings, in the layouts of ReadMe++, MedReadMe, CEFR-SP and CompDS."""

from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from glotforge.formats.row import Row, field_key, find_field
from glotforge.formats.rows import stream_rows
from glotforge.formats.text import open_text
from glotforge.tasks.readability.scale import CEFR_LEVELS
from glotforge.util.errors import InputError

MEDREADME_LANGUAGE = "en"
# By how a source's name starts. The authors' file spells NIHR "nhir".
MEDICAL_SOURCES = {
    "cochrane": "Cochrane",
    "pnas": "PNAS",
    "nhir": "NIHR",
    "nihr": "NIHR",
    "elife": "eLife",
    "plos": "PLOS",
    "wiki": "Wiki",
    "msd": "MSD",
}
_SPLITS = {
    "train": "train",
    "dev": "validation",
    "val": "validation",
    "validation": "validation",
    "test": "test",
}
_COMPDS_HIGHEST = 7


class RatedSentence(NamedTuple):
    """A sentence and its level from 1 to 6. `domain` is empty where the data gives none."""

    text: str
    rating: float
    language: str
    domain: str = ""


def read_rated(path: Path, language: str) -> list[RatedSentence]:
    """The `Sentence` and `Rating` columns of a table, and its `Domain` if it has one."""
    return [
        RatedSentence(row.text("Sentence"), _rating(row, "Rating"), language, _domain(row))
        for row in stream_rows(path, ("Sentence", "Rating"))
    ]


def read_medreadme(path: Path, split: str) -> list[RatedSentence]:
    """One split. The domain is one of the seven sources, or else the source as it is written."""
    sentences = []
    for row in stream_rows(path, ("Sentence", "Source", "Readability", "split")):
        if split_of(row) == split:
            source = row.text("Source").strip()
            group = next(
                (name for start, name in MEDICAL_SOURCES.items() if source.lower().startswith(start)), source
            )
            if not group:
                raise InputError(f"{row.place}: Source is empty. Write one, such as cochrane.")
            sentences.append(
                RatedSentence(_sentence(row), _rating(row, "Readability"), MEDREADME_LANGUAGE, group)
            )
    return sentences


def read_cefr_sp(path: Path) -> list[RatedSentence]:
    """A sentence and two levels on each line, between tabs and with no header. The rating is their mean."""
    sentences = []
    with open_text(path) as file:
        for number, line in enumerate(file.lines(), 1):
            if not line.strip():
                continue
            text, *levels = line.rstrip().split("\t")
            if not levels:
                raise InputError(
                    f"{file.place(number)}: there is no level. Write a tab and one after the sentence."
                )
            rows = [Row({"Sentence": text, "level": level}, file.place(number)) for level in levels]
            sentences.append(
                RatedSentence(_sentence(rows[0]), fmean(_rating(r, "level") for r in rows), "en")
            )
    return sentences


def read_compds(path: Path) -> list[RatedSentence]:
    """The mean of each sentence's judgements, moved from their scale of 1 to 7 onto ours."""
    sentences = []
    for row in stream_rows(path, ("Sentence",)):
        columns = [name for name in row if field_key(name).startswith("judg") and row[name] not in (None, "")]
        if not columns:
            raise InputError(
                f"{row.place}: there is no judgement. Add columns judgement1, judgement2 and so on."
            )
        mean = fmean(_rating(row, name, _COMPDS_HIGHEST) for name in columns)
        sentences.append(RatedSentence(_sentence(row), 1 + (mean - 1) * 5 / (_COMPDS_HIGHEST - 1), "en"))
    return sentences


def rating_in(row: Row, field: str) -> float:
    """A number from 1 to 6, or a CEFR level."""
    level = str(row[row.name_of(field)]).strip().upper()
    return CEFR_LEVELS.index(level) + 1.0 if level in CEFR_LEVELS else _rating(row, field)


def split_of(row: Row) -> str:
    """A row's `split`, by our name for it."""
    written = row.text("split")
    split = _SPLITS.get(written.strip().lower())
    if split is None:
        raise InputError(f"{row.place}: split is {written[:40]!r}. Write train, dev or test.")
    return split


def _sentence(row: Row) -> str:
    if not (text := row.text("Sentence")).strip():
        raise InputError(f"{row.place}: the sentence is empty. Write one, or delete the row.")
    return text


def _rating(row: Row, field: str, highest: int = 6) -> float:
    rating = row.number(field)
    if not 1 <= rating <= highest:
        raise InputError(f"{row.place}: {field} is {rating:g}. Write a level from 1 to {highest}.")
    return rating


def _domain(row: Row) -> str:
    name = find_field("Domain", row, row.place)
    return "" if name is None or row[name] is None else row.text(name).strip()
