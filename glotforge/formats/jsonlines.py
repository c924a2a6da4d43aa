"""Reads JSON Lines, and a JSON list of objects."""

import json
import re
from collections.abc import Iterator
from typing import Any

from glotforge.formats.limits import MAX_NESTING
from glotforge.formats.row import Row
from glotforge.formats.text import TextFile
from glotforge.util.errors import InputError

OBJECT_START = re.compile(r'\s*\{\s*("|$)')
LIST_START = re.compile(r'\s*\[\s*(\{\s*"|\{?\s*$)')


def starts_as_json(file: TextFile) -> bool:
    """Whether a file opens with a JSON object or a list of them, unlike `{laughs}` or `[1] A note`."""
    return bool(OBJECT_START.match(file.first_line) or LIST_START.match(file.first_line))


def json_rows(file: TextFile) -> Iterator[Row]:
    """A row for each object."""
    if LIST_START.match(file.first_line):
        for number, item in enumerate(parse_json(file.whole(), file), 1):
            yield Row.of_json(item, f"{file.path}, item {number}")
        return
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            yield Row.of_json(parse_json(line, file, number), file.place(number))


def parse_json(text: str, file: TextFile, line: int | None = None) -> Any:
    """The value of one line of the file, or without `line`, of all of it."""
    place = file.place(line) if line else file.path
    try:
        value = json.loads(text.rstrip(), strict=False)
        too_deep = _is_too_deep(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file.place(line or error.lineno)}: not valid JSON ({error.msg.removesuffix(' at')}, "
            f"column {error.colno}). " + ("Write one whole object on each line." if line else "Correct it.")
        ) from None
    except ValueError:
        raise InputError(f"{place}: a number has too many digits. Put it in quotes.") from None
    except RecursionError:
        too_deep = True
    if too_deep:
        raise InputError(f"{place}: the JSON is nested more than {MAX_NESTING} deep. Flatten it.")
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [inner for item in containers for inner in (item.values() if type(item) is dict else item)]
    return True
