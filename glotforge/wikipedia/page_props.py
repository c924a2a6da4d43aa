"""Reads Wikidata ids from the SQL dump of a wiki's page_props table."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from glotforge.util.errors import InputError
from glotforge.wikipedia.dump import unpacked

READ_BYTES = 1 << 20
LONGEST_ROW_BYTES = 64
# Quotes inside values are escaped, so no value can imitate this. Old dumps have no sort key.
WIKIDATA_ROW = re.compile(rb"\((\d{1,18}),'wikibase_item','([Qq]\d{1,18})'[,)]")


def read_wikidata_ids(path: Path) -> Iterator[tuple[int, str]]:
    """Yield page ids with their Wikidata ids, in the file's order."""
    with unpacked(path) as file:
        if b"page_props" not in (start := file.read(READ_BYTES)):
            raise InputError(f"{path} is not an SQL dump of page_props. Replace it or remove it.")
        yield from wikidata_ids_in(chain([start], iter(lambda: file.read(READ_BYTES), b"")))


def wikidata_ids_in(chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """The same, from SQL that comes in chunks of any size."""
    rest = b""
    for chunk in chunks:
        text, end = rest + chunk, 0
        for row in WIKIDATA_ROW.finditer(text):
            end = row.end()
            yield int(row[1]), row[2].decode().upper()
        rest = text[max(end, len(text) - LONGEST_ROW_BYTES) :]
