"""Reads JSON Lines, and a JSON list of objects."""

import json
import re
import reprlib
from collections.abc import Iterator
from typing import Any

from glotforge.formats.limits import MAX_NESTING
from glotforge.formats.row import Row
from glotforge.formats.text import TextFile
from glotforge.util.errors import InputError

OBJECT_START = re.compile(r'\s*\{\s*("|$)')
LIST_START = re.compile(r'\s*\[\s*(\{\s*"|\{?\s*$)')


def starts_as_json(first_line: str) -> bool:
    """Whether a file opens with a JSON object or a list of them, unlike `{laughs}` or `[1] A note`."""
    return bool(OBJECT_START.match(first_line) or LIST_START.match(first_line))


def json_rows(file: TextFile, first_line: str) -> Iterator[Row]:
    """A row for each object."""
    if LIST_START.match(first_line):
        for number, item in enumerate(_parse(file.whole(), file, 1), 1):
            yield _row(item, f"{file.path}, item {number}")
        return
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            yield _row(_parse(line, file, number), file.place(number))


def _parse(text: str, file: TextFile, line: int) -> Any:
    try:
        value = json.loads(text, strict=False)
        too_deep = is_too_deep(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file.place(line + error.lineno - 1)}: not valid JSON ({error.msg.removesuffix(' at')}, "
            f'column {error.colno}). Write one whole object on each line, such as {{"text": "Hello."}}.'
        ) from None
    except ValueError:
        raise InputError(f"{file.place(line)}: a number has too many digits. Put it in quotes.") from None
    except RecursionError:
        too_deep = True
    if too_deep:
        raise InputError(f"{file.place(line)}: the JSON is nested more than {MAX_NESTING} deep. Flatten it.")
    return value


def is_too_deep(value: Any) -> bool:
    """Whether parsed JSON is nested beyond the limit."""
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [inner for item in containers for inner in (item.values() if type(item) is dict else item)]
    return True


def _row(value: Any, place: str) -> Row:
    if not isinstance(value, dict):
        raise InputError(
            f'{place}: {reprlib.repr(value)} is not a JSON object. Write one such as {{"text": "Hello."}}.'
        )
    return Row(value, place)
