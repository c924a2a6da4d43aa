"""One record of a user's file, with accessors that say where a bad value is."""

import ast
import json
import math
import re
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from glotforge.formats.limits import MAX_PYTHON_LIST_CHARACTERS
from glotforge.util.errors import InputError

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
NUMBER_CHARACTERS = 100
THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
AS_ASCII = str.maketrans("−．，٫", "-.,.")
INTEGER = re.compile(r"-?\d{1,18}(\.0)?")
SURROGATE = re.compile("[\ud800-\udfff]")


class MissingField(InputError):
    """A table or a row lacks a field that is required."""


class Row(dict[str, Any]):
    """Fields by name. `place` is where they were read, such as "stories.csv, line 7"."""

    def __init__(self, fields: Mapping[str, Any], place: str, decimal_comma: bool = False) -> None:
        super().__init__(fields)
        self.place = place
        self._decimal_comma = decimal_comma

    @classmethod
    def of_json(cls, value: Any, place: str, example: str = '{"text": "Hello."}') -> "Row":
        """From parsed JSON, which must be an object."""
        if not isinstance(value, dict):
            raise InputError(f"{place}: {reprlib.repr(value)} is not a JSON object, such as {example}.")
        return cls(value, place)

    def text(self, field: str) -> str:
        """A string. Numbers count, since spreadsheets turn a title such as 1984 into one."""
        return self._as_text(field, self[self.name_of(field)])

    def texts(self, field: str) -> list[str]:
        """A list of strings, which a table's cell holds as JSON or as pandas writes it."""
        value = self[self.name_of(field)]
        items = _parse_list(value) if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self._error(field, 'Write a list of texts, such as ["One.", "Two."].')
        return [self._as_text(field, item) for item in items]

    def integers(self, field: str) -> list[int]:
        """A list of whole numbers, which a table's cell holds as `[2, 0, 1]` or `2 0 1`."""
        items = self[self.name_of(field)]
        if isinstance(items, str):
            items = re.findall(r"[^\s,;]+", items.strip().strip("[]()"))
        if not isinstance(items, list) or not all(INTEGER.fullmatch(str(item)) for item in items):
            raise self._error(field, "Write a list of whole numbers, such as [2, 0, 1].")
        return [int(str(item).removesuffix(".0")) for item in items]

    def number(self, field: str) -> float:
        """A finite number, with a decimal point or a decimal comma."""
        value = self[self.name_of(field)]
        written = str(value).strip().translate(AS_ASCII)
        if THOUSANDS_OR_DECIMALS.fullmatch(written) and not self._decimal_comma:
            readings = f"{written.replace(',', '.')} or {written.replace(',', '')}"
            raise self._error(field, f"That could be {readings}; write the one you mean.")
        if (number := parse_number(written)) is None:
            raise self._error(field, "Write a number, such as 3.5.")
        return number

    def name_of(self, field: str) -> str:
        """How this row spells a field that it must have."""
        if name := find_field(field, self, self.place):
            return name
        raise MissingField(f"{self.place}: there is no {field} field, only {list_names(self)}. Add it.")

    def _as_text(self, field: str, value: Any) -> str:
        if isinstance(value, str):
            if SURROGATE.search(value):
                raise self._error(field, "It holds half of a character (a lone surrogate); remove that.")
            return value
        if type(value) is int or (type(value) is float and math.isfinite(value)):
            return str(value).removesuffix(".0")
        raise self._error(field, "Write text there.")

    def _error(self, field: str, remedy: str) -> InputError:
        value = self[self.name_of(field)]
        shown = "empty" if value is None or value == "" else reprlib.repr(value)
        return InputError(f"{self.place}: {field} is {shown}. {remedy}")


def parse_number(cell: Any) -> float | None:
    """The finite number that a cell holds, reading a comma as the decimal mark."""
    written = str(cell)
    if len(written) > NUMBER_CHARACTERS or not NUMBER.fullmatch(written):
        return None
    number = float(written.replace(",", "."))
    return number if math.isfinite(number) else None


def field_key(name: str) -> str:
    """What is left of a field's name when letter case, spaces, hyphens and underscores are set aside."""
    return re.sub(r"[\s_\-\u200b]", "", name).casefold()


def find_field(field: str, names: Iterable[str], place: str) -> str | None:
    """The one name that means `field`. An exact match wins."""
    names = list(names)
    matches = [name for name in names if name == field]
    matches = matches or [name for name in names if field_key(name) == field_key(field)]
    if len(matches) > 1:
        raise InputError(f"{place}: {list_names(matches)} could each be the {field} field. Rename one.")
    return matches[0] if matches else None


def list_names(names: Iterable[str], most: int = 8) -> str:
    """The first few names, on one line, for a message."""
    names = list(names)
    shown = ", ".join(repr(name if len(name) <= 70 else name[:70] + "…") for name in names[:most])
    shown = shown or "nothing"
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _parse_list(cell: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    is_short = len(cell) <= MAX_PYTHON_LIST_CHARACTERS  # Python's own parser is greedy for memory.
    # NumPy prints ['a' 'b'], which Python would read as the one string 'ab'.
    if is_short and cell.startswith("[") and not re.search(r"""[^\\,\[]['"]\s+['"]""", cell):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(cell)
    return None
