"""What a template shows, according to the formats in the language file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from glotforge.languages.schema import TEMPLATE_FIELD, Wikipedia
from glotforge.wikipedia.plots.names import NameTable, fold
from glotforge.wikipedia.plots.tags import GAP, PARAGRAPH_BREAK, escape

_RANGE_WORDS = {"-": "–", "–": "–", "to(-)": " to ", "and(-)": " and ", "x": " × ", "+/-": " ± "}
_NUMBER = re.compile(r"[-−+]?[\d.,/+]+")
_UNIT_SYMBOLS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi", "sqft": "sq ft"}
_POWERS = {"2": "²", "3": "³", "-1": "⁻¹", "-2": "⁻²"}


@dataclass(frozen=True)
class Call:
    """One use of a template. An argument is rendered only when a format asks for it."""

    name: str
    page_title: str
    arguments: Mapping[str, Callable[[], str]]

    def argument(self, key: str) -> str:
        """The argument's text; empty when it is absent."""
        return self.arguments[key]() if key in self.arguments else ""

    def positional(self) -> list[str]:
        """The unnamed arguments that have text, in order."""
        keys = sorted(filter(str.isdecimal, self.arguments), key=lambda key: (len(key), key))
        return list(filter(None, map(self.argument, keys)))


class TemplateFormats:
    """The templates that one wiki's language file knows."""

    def __init__(self, wikipedia: Wikipedia) -> None:
        self._namespaces = frozenset(map(fold, wikipedia.template_namespaces))
        self._months = {
            f"{number:0{width}}": month
            for number, month in enumerate(wikipedia.months, 1)
            for width in (1, 2)
        }
        silent = dict.fromkeys(wikipedia.silent_templates, (GAP,))
        blocks = dict.fromkeys(wikipedia.block_templates, (PARAGRAPH_BREAK,))
        self._formats = NameTable[tuple[str, ...]](silent | blocks | wikipedia.templates)

    def split_name(self, written: str) -> tuple[str, str | None]:
        """A template's name, and the first argument of a function such as `formatnum:340`."""
        prefix, colon, rest = written.partition(":")
        if colon and fold(prefix) in self._namespaces:
            prefix, colon, rest = (written := rest).partition(":")
        if colon and (prefix.lstrip().startswith("#") or fold(prefix) in self._formats):
            return prefix.strip(), rest.strip()
        return written.strip(), None

    def render(self, call: Call) -> str | None:
        """The first format whose fields all have text, or None when there is none."""
        for text in self._formats.get(fold(call.name)) or ():
            parts = TEMPLATE_FIELD.split(text)
            values = [self._field(field, call) for field in parts[1::2]]
            if all(values):
                parts[::2], parts[1::2] = map(escape, parts[::2]), values
                return "".join(parts)
        return None

    def _field(self, field: str, call: Call) -> str:
        match field:
            case "@name":
                return call.name
            case "@title":
                return escape(call.page_title)
            case "@quantity":
                return _quantity(call.positional())
            case "@joined":
                return "".join(call.positional())
            case "@last":
                return "".join(call.positional()[-1:])
            case "@measure":
                return _measure(call.positional())
            case "@date":
                return self._date(call)
        value = call.argument(field.removesuffix(":month"))
        return self._months.get(value, value) if field.endswith(":month") else value

    def _date(self, call: Call) -> str:
        day, month, year = map(call.argument, "123")
        if " " in day and day[-3:].isdigit():
            return day  # a whole date; what follows only qualifies its link
        if numeric := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", day):
            year, month, day = numeric.groups()
        elif numeric := re.fullmatch(r"(\d\d?)[-/](\d\d?)[-/](\d{4})", day):
            day, month, year = numeric.groups()
        return " ".join(filter(None, (day.removeprefix("0"), self._months.get(month, month), year)))


def _quantity(arguments: list[str]) -> str:
    """A number and its units, each of which may be followed by a power: '5 km²'."""
    return "".join(arguments[:1]) + "".join(_POWERS.get(part, f" {part}") for part in arguments[1:])


def _measure(arguments: list[str]) -> str:
    """The quantity as its author gave it, without the conversion: '5 to 7 mi', '6 ft 2 in'."""
    text, rest = "".join(arguments[:1]), arguments[1:]
    while len(rest) >= 3 and _NUMBER.fullmatch(rest[1]):
        text += _RANGE_WORDS.get(rest[0], f" {rest[0]} ") + rest[1]
        rest = rest[2:]
    return f"{text} {_UNIT_SYMBOLS.get(rest[0], rest[0])}" if rest else text
