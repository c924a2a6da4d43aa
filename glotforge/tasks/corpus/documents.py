"""Reads a corpus of the user's own documents as narratives, one for each paragraph."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from glotforge.config.names import DOCUMENTS
from glotforge.formats.compression import content_suffix
from glotforge.formats.row import Row as FileRow
from glotforge.formats.row import find_field, list_names
from glotforge.formats.rows import JSON_SUFFIXES, TABLE_SUFFIXES, stream_rows
from glotforge.formats.text import read_text
from glotforge.lake.schema import Row
from glotforge.languages import Language
from glotforge.util.drops import Drops
from glotforge.util.errors import InputError
from glotforge.util.folders import is_blank_file
from glotforge.util.hashing import digest
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace

TEXT_SUFFIXES = (".txt", ".text", ".md")
MAX_PARAGRAPH_CHARACTERS = 20_000
TITLE_CHARACTERS = 60
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\u2029")


class _Document(NamedTuple):
    """`name` makes its id, and `title` its split."""

    name: str
    title: str
    text: str
    licence: str | None = None


def describe_documents(workspace: Workspace, corpus: str) -> Row:
    """A corpus's one row in `dumps`. Reports and data cards print those, so it names no document."""
    place = workspace.corpus_path(corpus)
    files = _files(place, corpus)
    return {
        "path": workspace.data_path(place),
        "language": corpus,
        "kind": DOCUMENTS,
        "bytes": sum(path.stat().st_size for path in files),
        "sha256": digest(
            [[path.relative_to(place).as_posix(), workspace.checksums.of(path)] for path in files]
        ),
    }


def read_documents(place: Path, corpus: str, language: Language, drops: Drops) -> Iterator[Row]:
    """`place` is the corpus's folder or file. A document's paragraphs share its title, and so a split."""
    seen: set[str] = set()
    for path in _files(place, corpus):
        name = Path(path.name) if path == place else path.relative_to(place)
        is_rows = path == place or content_suffix(path) not in TEXT_SUFFIXES
        for document in _row_documents(path) if is_rows else [_text_document(path, name)]:
            key = f"{corpus}-{digest(document.name)[:12]}"
            common = {"title": document.title, "source": DOCUMENTS, "licence": document.licence}
            paragraphs = _paragraphs(document.text, language)
            if key in seen or not paragraphs:
                reason = "duplicate_document" if paragraphs else "no_prose"
                drops.reject(f"{DOCUMENTS}: {reason}", key, detail=name.as_posix(), **common)
                continue
            seen.add(key)
            for number, text in enumerate(paragraphs, 1):
                story_id = f"{key}-{number}"
                if len(text) > MAX_PARAGRAPH_CHARACTERS:
                    drops.reject(
                        f"{DOCUMENTS}: paragraph_too_long", story_id, detail=name.as_posix(), **common
                    )
                    continue
                row = {"story_id": story_id, "language": corpus, "text": text, "file": name.as_posix()}
                yield row | common | {"dropped_templates": []}


def _files(place: Path, corpus: str) -> list[Path]:
    """The one file, or the texts and tables anywhere in the folder, less hidden and lock files."""
    found = [
        path
        for path in sorted(place.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(place).parts)
    ]
    suffixes = (*TEXT_SUFFIXES, *JSON_SUFFIXES, *TABLE_SUFFIXES)
    readable = [place] if place.is_file() else [path for path in found if content_suffix(path) in suffixes]
    if not readable:
        fault = "holds no documents" if place.is_dir() else "is not there"
        raise InputError(
            f"corpora.{corpus}.path is {place}, which {fault}. Name a folder of texts, or a file of rows."
        )
    if others := [path.name for path in found if content_suffix(path) not in suffixes]:
        notice(f"{corpus} is read without {list_names(others, 3)}. To include a file, save it as .txt.")
    return readable


def _text_document(path: Path, name: Path) -> _Document:
    whole = unicodedata.normalize("NFC", name.as_posix())  # macOS decomposes the accents in a file's name.
    title = whole[: whole.lower().rindex(content_suffix(path))]
    return _Document(whole, title, "" if is_blank_file(path) else read_text(path))


def _row_documents(path: Path) -> Iterator[_Document]:
    for row in stream_rows(path):
        own_id, title, words = _cell(row, "id"), _cell(row, "title"), " ".join(row["text"].split())
        licence = _cell(row, "licence") or _cell(row, "license")
        yield _Document(own_id or words, title or own_id or words[:TITLE_CHARACTERS], row["text"], licence)


def _cell(row: FileRow, field: str) -> str | None:
    name = find_field(field, row, row.place)
    return None if name is None or row[name] is None else " ".join(row.text(name).split()) or None


def _paragraphs(text: str, language: Language) -> list[str]:
    """Blank lines part them. Other line ends are taken for wrapping."""
    parts = _PARAGRAPH_BREAK.split(unicodedata.normalize("NFC", "\n".join(re.split(r"\r\n?", text))))
    joint = " " if language.spaces else ""
    joined = (joint.join(" ".join(line.split()) for line in part.strip().splitlines()) for part in parts)
    return list(filter(None, joined))
