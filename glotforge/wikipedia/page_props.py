"""Reads Wikidata ids from the SQL dump of a wiki's page_props table."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from glotforge.util.errors import InputError
from glotforge.wikipedia.dump import damaged, truncated

READ_BYTES = 1 << 20
LONGEST_ROW_BYTES = 64
# Quotes inside values are escaped, so no value can imitate this. Old dumps have no sort key.
WIKIDATA_ROW = re.compile(rb"\((\d{1,18}),'wikibase_item','([Qq]\d{1,18})'[,)]")
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}


def read_wikidata_ids(path: Path) -> Iterator[tuple[int, str]]:
    """Yield page ids with their Wikidata ids, in the file's order."""
    return wikidata_ids_in(_chunks(path))


def wikidata_ids_in(chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """The same, from SQL that comes in chunks of any size."""
    rest = b""
    for chunk in chunks:
        text, end = rest + chunk, 0
        for row in WIKIDATA_ROW.finditer(text):
            end = row.end()
            yield int(row[1]), row[2].decode().upper()
        rest = text[max(end, len(text) - LONGEST_ROW_BYTES) :]


def _chunks(path: Path) -> Iterator[bytes]:
    try:
        with _OPENERS.get(path.suffix, open)(path, "rb") as file:
            start = file.read(READ_BYTES)
            if b"page_props" not in start:
                raise InputError(f"{path} is not an SQL dump of page_props. Replace it or remove it.")
            yield start
            yield from iter(lambda: file.read(READ_BYTES), b"")
    except EOFError:
        raise truncated(path) from None
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    except (OSError, zlib.error) as error:
        raise damaged(path, f"it does not decompress ({error})") from None
