"""The user's own translations: parallel text, or a table by sentence id."""

import reprlib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import file_digest
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from glotforge.formats.row import MissingField, Row, find_field
from glotforge.formats.rows import stream_rows
from glotforge.formats.text import open_text
from glotforge.spans import LabelledSentence
from glotforge.spans.files import LabelledFile, in_order_of, read_labelled
from glotforge.spans.passages import Passage
from glotforge.spans.sentences import flat_sentence
from glotforge.translation.protocol import AnyTranslator, Ids, Translation
from glotforge.translation.shifts import find_shifted
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

MISSING, SHIFTED = "missing", "shifted"
NAMED = 10
# The translation's column, and then that of the id where the table has no source.
_LAYOUTS = (("translation",), ("text", "sentence_id"), ("text", "id"))


def text_id(sentence: str) -> str:
    """The id of a sentence that has no other. Its spacing, and so its tokenisation, does not matter."""
    return f"text:{digest(''.join(unicodedata.normalize('NFKC', sentence).split()))[:16]}"


class _Entry(NamedTuple):
    translation: Passage
    source: str | None
    id: str | None = None


@dataclass(frozen=True)
class ByFile(AnyTranslator):
    """With `originals`, the nth text of `file` translates its nth, or the one that `index` names."""

    file: Path
    originals: Path | None = None
    index: Path | None = None
    retokenise: bool = False

    @property
    def reason_unsupported(self) -> str | None:
        if not (absent := next((path for path in self._paths if not path.is_file()), None)):
            return None
        source, target = self.source.code, self.target.code
        return (
            f"The translations from {source} to {target} are to come from {absent}, which is not there. "
            f"`glotforge to-translate --from {source} --to {target}` writes the sentences to translate."
        )

    @property
    def identity(self) -> list[object]:
        return [_checksum(path) for path in self._paths]

    @property
    def has_labels(self) -> bool:
        """Whether the file marks spans too."""
        return bool(self._labelled)

    @cached_property
    def _labelled(self) -> list[Passage]:
        plain = _read(self.file) if self.originals else None
        has_tags = plain and plain.blocks and plain.blocks[0].columns.tag is not None
        if not (has_tags or (plain and plain.others and not plain.by_line)):
            return []
        passages = [passage for passage in _read(self.file, labelled=True).passages if not passage.problem]
        return passages if any(passage.spans for passage in passages) else []

    def labelled(self, sentences: Sequence[str], ids: Ids = None) -> list[LabelledSentence | None]:
        """Each sentence's translation with the file's own labels, or None where it has no sound ones."""
        by_place = {passage.place: passage for passage in self._labelled}
        numbers = self._numbers(sentences, ids)
        found = (None if n is None else by_place.get(self._entries[n].translation.place) for n in numbers)
        return [flat_sentence(self._tokens_of(one), self.target) if one else None for one in found]

    def _written(self, sentences: Sequence[str], ids: Ids) -> list[Translation]:
        numbers = self._numbers(sentences, ids)
        names = ids or [reprlib.repr(sentence) for sentence in sentences]
        if missing := [name for name, number in zip(names, numbers, strict=True) if number is None]:
            notice(f"{self.file} lacks {len(missing):,} of the sentences asked for: {_first(missing)}.")
        # A table of ids alone can be compared with its sources only now.
        asked = zip(numbers, sentences, strict=True)
        late = self._shifted_among(
            {n: text for n, text in asked if n is not None and not self._entries[n].source}
        )

        def translation(number: int | None) -> Translation:
            if number is None or number in late or number in self._shifted:
                return Translation("", MISSING if number is None else SHIFTED)
            passage = self._tokens_of(self._entries[number].translation)
            return Translation(passage.text, None, passage.bounds)

        return list(map(translation, numbers))

    @property
    def _paths(self) -> list[Path]:
        return [path for path in (self.file, self.originals, self.index) if path]

    def _tokens_of(self, passage: Passage) -> Passage:
        return replace(passage, bounds=None) if self.retokenise else passage

    def _numbers(self, sentences: Sequence[str], ids: Ids) -> list[int | None]:
        """By id, unless the entry was made for another text; or else by text."""

        def number_of(sentence: str, name: str) -> int | None:
            key, number = text_id(sentence), self._by_id.get(name)
            if number is not None and text_id(self._entries[number].source or sentence) == key:
                return number
            return self._by_id.get(key)

        return list(map(number_of, sentences, ids or [""] * len(sentences)))

    @cached_property
    def _by_id(self) -> dict[str, int]:
        """Of a sentence that is there twice, the first usable translation."""
        entries, found = self._entries, dict[str, int]()
        if empty := [entry.translation.place for entry in entries if not entry.translation.text]:
            notice(f"{self.file} has {len(empty):,} empty translations: {_first(_last_parts(empty))}.")
        for n in sorted(
            range(len(entries)), key=lambda n: n in self._shifted or not entries[n].translation.text
        ):
            for name in filter(None, (entries[n].id, entries[n].source and text_id(str(entries[n].source)))):
                found.setdefault(name, n)
        return found

    @cached_property
    def _shifted(self) -> set[int]:
        return self._shifted_among({n: one.source for n, one in enumerate(self._entries) if one.source})

    def _shifted_among(self, sources: dict[int, str]) -> set[int]:
        passages = [entry.translation for entry in self._entries]
        shifted = set(find_shifted(sources, [passage.text for passage in passages]))
        runs = [list(run) for is_in, run in groupby(sorted(sources), shifted.__contains__) if is_in]
        if places := [" to ".join(_last_parts([passages[n].place for n in (r[0], r[-1])])) for r in runs]:
            notice(
                f"{self.file} has {len(shifted):,} translations that seem shifted against their sources, "
                f"and are not used: {_first(places)}. Look for a line lost or added where each run starts."
            )
        return shifted

    @cached_property
    def _entries(self) -> list[_Entry]:
        if self.originals is None:
            return _table(self.file)
        ours, theirs = (_read(path) for path in (self.originals, self.file))
        if self.index:
            sources, translations = (list(file.by_line or file.passages) for file in (ours, theirs))
            sources = [sources[n] for n in _read_index(self.index, len(sources))]
            while len(translations) > len(sources) and not translations[-1].text:
                translations.pop()
            if len(sources) != len(translations):
                raise InputError(
                    f"{self.file} has {len(translations):,} sentences, and {self.index} has "
                    f"{len(sources):,} numbers. Give one for each."
                )
        elif ours.by_line and len(ours.by_line) == len(theirs.by_line):
            sources, translations = list(ours.by_line), list(theirs.by_line)
        else:
            sources = ours.passages
            try:
                translations = in_order_of(ours, theirs)
            except InputError as error:
                raise InputError(f"{error} {_first_slip(sources, theirs.passages)}") from None
        pairs = zip(sources, translations, strict=True)
        return [_Entry(translation, source.text) for source, translation in pairs if source.text]


def _read(path: Path, labelled: bool = False) -> LabelledFile:
    return _read_once(path, labelled, _checksum(path))


@lru_cache(maxsize=3)
def _read_once(path: Path, labelled: bool, _content: str) -> LabelledFile:
    """Every language has the same originals, and every method the same translations."""
    return read_labelled(path, labelled)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _first_slip(sources: Sequence[Passage], translations: Sequence[Passage]) -> str:
    texts = {number: passage.text for number, passage in enumerate(sources)}
    shifted = find_shifted(texts, [passage.text for passage in translations])
    if shifted and shifted[0] < len(translations):
        return f"The translations seem shifted from about {translations[shifted[0]].place}."
    longer, count = max(sources, translations, key=len), min(len(sources), len(translations))
    return f"Nothing matches {longer[count].place}, or what follows it."


def _read_index(path: Path, count: int) -> Iterator[int]:
    with open_text(path) as file:
        for number, line in file.filled_lines():
            if not (line.isdecimal() and len(line) < 19 and int(line) < count):
                raise InputError(
                    f"{file.place(number)}: {reprlib.repr(line)} is not the number of an original. "
                    f"Write one a line, from 0 to {count - 1}."
                )
            yield int(line)


def _table(path: Path) -> list[_Entry]:
    for columns in _LAYOUTS:
        try:
            rows = list(stream_rows(path, columns, text=""))
        except MissingField:
            continue
        sources = [name for name in ("text", "source", "original") if name != columns[0]]
        entries = [
            _Entry(
                Passage(_cell(row, columns[0]) or "", place=row.place),
                _cell(row, *sources),
                _cell(row, "sentence_id", "id"),
            )
            for row in rows
        ]
        if any(entry.id or entry.source for entry in entries):
            return _distinct(entries)
    raise InputError(
        f"{path} is not a table with a `translation` column beside `id` or `text`. "
        "If it is parallel text, name the file that it translates as the translator's `originals`."
    )


def _cell(row: Row, *names: str) -> str | None:
    """The first of these columns that is filled."""
    for name in filter(None, (find_field(name, row, row.place) for name in names)):
        if row[name] is not None and (text := " ".join(row.text(name).split())):
            return text
    return None


def _distinct(entries: list[_Entry]) -> list[_Entry]:
    """Refuse two translations for one id, as in a table of several languages."""
    first: dict[tuple[str, str | None], Passage] = {}
    for translation, source, name in entries:
        if (
            name
            and translation.text
            and first.setdefault((name, source), translation).text != translation.text
        ):
            raise InputError(
                f"{translation.place}: {reprlib.repr(name)} has another translation in "
                f"{first[name, source].place}. Keep one."
            )
    return entries


def _last_parts(places: Sequence[str]) -> list[str]:
    """As in "line 7", without the file."""
    return [place.rpartition(", ")[2] for place in places]


def _first(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMED]) + (f" and {len(names) - NAMED:,} more" if len(names) > NAMED else "")
