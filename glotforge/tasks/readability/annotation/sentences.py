"""Reads the sentences to be rated."""

import reprlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from glotforge.formats.row import Row, find_field
from glotforge.formats.rows import stream_rows
from glotforge.languages import known_languages
from glotforge.languages.codes import standard_code, wikipedias
from glotforge.text.language_check import guess_language
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

MAX_SENTENCES = 50_000
MAX_CHARACTERS = {"text": 5_000, "context": 50_000}
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}
_SENTENCES_THAT_SHOW_A_LANGUAGE = 3
_Key = tuple[str, str]
"""A text and its context."""


class Sentence(NamedTuple):
    """The id comes from the text and its context, so ratings outlive edits to the rest of the file."""

    id: str
    language: str
    text: str
    context: str


def read_sentences(
    path: Path, language: str | None, languages: Path | None = None, stored: Mapping[str, str] | None = None
) -> list[Sentence]:
    """The file's distinct sentences, in order.

    A row's own `language` comes first, then the one given, then the one `stored` for its id or its text.
    """
    found, repeats = _distinct_rows(path)
    if repeats:
        notice(f"{path}: blank and repeated rows are left out ({repeats:,}).")
    named = {key: _optional(row, "language") or language for key, row in found.items()}
    places = {name: found[key].place for key, name in reversed(named.items()) if name}
    codes = {
        name: _code(name, languages, "--language" if name == language else place)
        for name, place in places.items()
    }
    unnamed = _languages_of([key for key, name in named.items() if not name], stored or {})
    return [Sentence(_id_of(key), codes[name] if name else unnamed[key], *key) for key, name in named.items()]


def read_sentence_ids(path: Path) -> set[str]:
    """Which sentences the file holds."""
    return set(map(_id_of, _distinct_rows(path)[0]))


def directions_of(sentences: Iterable[Sentence]) -> dict[str, str]:
    """Each sentence's direction, by id: that of most of its letters, or of most of its language's.

    Browsers go by the first letter, which is wrong for an Arabic sentence that opens with a Latin name.
    """
    letters = {
        sentence: Counter(filter(None, map(_DIRECTIONS.get, map(unicodedata.bidirectional, sentence.text))))
        for sentence in sentences
    }
    usual: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, counts in letters.items():
        usual[sentence.language] += counts
    return {sentence.id: _direction(counts, usual[sentence.language]) for sentence, counts in letters.items()}


def _id_of(key: _Key) -> str:
    return digest(key)[:16]


def _distinct_rows(path: Path) -> tuple[dict[_Key, Row], int]:
    """With the number of rows that are blank or repeated."""
    field = _text_field(path)
    rows = list(islice(stream_rows(path, [field]), MAX_SENTENCES + 1))
    if len(rows) > MAX_SENTENCES:
        raise InputError(f"{path} has more than {MAX_SENTENCES:,} sentences. Split it into smaller files.")
    found: dict[_Key, Row] = {}
    for row in rows:
        if text := _field(row, "text", field):
            found.setdefault((text, _field(row, "context", "context", "paragraph")), row)
    if not found:
        raise InputError(
            f"{path} has no sentences: every {field} is blank. Check that it is the file you meant."
        )
    return found, len(rows) - len(found)


def _languages_of(keys: list[_Key], stored: Mapping[str, str]) -> dict[_Key, str]:
    """What is stored stands. New sentences follow it, unless only a stray sentence or two are known."""
    known = {key: code for key in keys if (code := stored.get(_id_of(key)) or stored.get(key[0]))}
    new = [key for key in keys if key not in known]
    if known and len(known) >= min(_SENTENCES_THAT_SHOW_A_LANGUAGE, len(new)):
        [(code, _)] = Counter(known.values()).most_common(1)
        notice(f"The language is {code}, as it was before. If that is wrong, name it with --language.")
    else:
        code = guess_language([text for text, _ in new], set(stored.values())) if new else ""
    return dict.fromkeys(new, code) | known


def _direction(own: Counter[str], usual: Counter[str]) -> str:
    is_mostly_rtl = own["rtl"] > own["ltr"] or usual["rtl"] > usual["ltr"]
    return "rtl" if own["rtl"] and is_mostly_rtl else "ltr"


def _text_field(path: Path) -> str:
    """`text`, unless the file has a Sentence column instead, as ReadMe++ and MedReadMe do."""
    for field in ("text", "sentence"):
        with suppress(InputError):
            next(stream_rows(path, [field]))
            return field
    return "text"


def _optional(row: Row, *fields: str) -> str:
    names = filter(None, (find_field(field, row, row.place) for field in fields))
    texts = (row.text(name).strip() for name in names if row[name] is not None)
    return unicodedata.normalize("NFC", next(filter(None, texts), ""))


def _field(row: Row, kind: str, *fields: str) -> str:
    text = _optional(row, *fields)
    if len(text) > MAX_CHARACTERS[kind]:
        raise InputError(
            f"{row.place}: the {kind} has more than {MAX_CHARACTERS[kind]:,} characters. Shorten it."
        )
    return text


def _code(name: str, languages: Path | None, place: str) -> str:
    """Rating needs no language file, so any Wikipedia's language will do."""
    with_files = known_languages(languages)
    code = standard_code(name, with_files)
    if code not in with_files and code not in wikipedias():
        raise ConfigError(
            f"{place}: {reprlib.repr(name)} is not a language's code. Write one such as de or heb."
        )
    return code
