"""Reads OPUS Books from its `raw` archives, one zip file a language.

Each book was one table with a column a language. A sentence's id is `s<row>` or `s<row>.<n>`, so the ids
alone align all the languages.
"""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from xml.parsers import expat

from glotforge.formats.limits import MEBIBYTE
from glotforge.tasks.corpus.books.texts import AlignedText, row_of
from glotforge.util.errors import InputError

LARGEST_BOOK_BYTES = 64 * MEBIBYTE
_SENTENCE_ID = re.compile(r"s(\d{1,9})(?:\.\d+)?")


def read_opus(archives: Mapping[str, Path]) -> Iterator[AlignedText]:
    """The books that every one of the archives holds."""
    with ExitStack() as stack:
        opened, members = {}, {}
        for code, path in archives.items():
            with _explained(path):
                opened[code] = stack.enter_context(zipfile.ZipFile(path))
            books = (member for member in opened[code].infolist() if member.filename.endswith(".xml"))
            members[code] = {PurePosixPath(member.filename).stem: member for member in books}
        for name in sorted(set.intersection(*map(set, members.values()))):
            columns = {
                code: _read_book(opened[code], members[code][name], archives[code]) for code in archives
            }
            numbers = sorted(set().union(*columns.values()))
            rows = [row_of({code: cells.get(n, "") for code, cells in columns.items()}) for n in numbers]
            yield AlignedText(name, rows)


def _read_book(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> dict[int, str]:
    place = f"{path}, {member.filename}"
    if member.file_size > LARGEST_BOOK_BYTES:
        raise InputError(f"{place} is over {LARGEST_BOOK_BYTES // MEBIBYTE} MiB. Use OPUS's raw archives.")
    pieces: dict[int, list[str]] = defaultdict(list)
    current: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal current
        if tag == "w":
            raise InputError(f"{place} is tokenised. Use OPUS's raw archives.")
        if tag == "s" and (found := _SENTENCE_ID.fullmatch(attributes.get("id", ""))):
            current = pieces[int(found[1])]

    def end(tag: str) -> None:
        nonlocal current
        if tag == "s":
            current.append(" ")
            current = []

    def refuse_entity(*_declaration: object) -> None:
        raise InputError(f"{place} declares XML entities, which OPUS's files do not. Download it again.")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: current.append(text)
    parser.EntityDeclHandler = refuse_entity
    with _explained(place), archive.open(member) as stream:
        parser.ParseFile(stream)
    return {number: "".join(texts) for number, texts in pieces.items()}


@contextmanager
def _explained(place: object) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, expat.ExpatError) as error:
        raise InputError(f"{place} cannot be read ({error}). Delete it, and download it again.") from None
