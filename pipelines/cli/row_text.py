"""Lays rows out for reading in a terminal."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from glotforge.formats.rows import json_line

# Control characters, and those that reorder or break a line. Joiners and direction marks are a part of text.
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ONE_A_LINE = ("sentences", "english_sentences", "simple")


def as_text(row: Mapping[str, Any]) -> str:
    """A line for each column that is filled, and for each sentence."""
    lines, width = list(_lines(row)), max(map(len, row))
    return "".join(f"{name:<{width}}  {_escaped(text)}\n" for name, text in lines) + "\n"


def as_json_line(row: Mapping[str, Any]) -> str:
    """JSON leaves some control characters as they are, so those are escaped too."""
    return _escaped(json_line(row).removesuffix("\n")) + "\n"


def _lines(row: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in row.items():
        if value is None or value == []:
            continue
        if name in _ONE_A_LINE and isinstance(value, list):
            yield from ((name if n == 1 else "", f"{n}. {text}") for n, text in enumerate(value, 1))
        else:
            yield name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _escaped(text: str) -> str:
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
