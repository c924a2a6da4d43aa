"""Compares the names of headings, templates and categories the way editors mean them."""

import fnmatch
import re
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

V = TypeVar("V")

# casefold() leaves these apart: Turkish i's, Arabic and Persian forms of a letter, joiner and space.
_SAME_LETTERS = str.maketrans(
    {"İ": "i", "ı": "i", "ي": "ی", "ى": "ی", "ك": "ک", "ۀ": "ه", "’": "'", "\u200c": " "}
    | dict.fromkeys("\u0654\u200b\u200e\u200f\ufeff")
)


def fold(name: str) -> str:
    """The form in which names are compared."""
    if not name.isascii():
        name = name.translate(_SAME_LETTERS)
    return " ".join(name.casefold().replace("_", " ").split())


class NameTable(Generic[V]):
    """Looks up folded names. An entry with `*` or `[` is a pattern. Exact names win, then longer patterns."""

    def __init__(self, entries: Mapping[str, V]) -> None:
        folded = {fold(name): value for name, value in entries.items()}
        patterns = sorted((name for name in folded if "*" in name or "[" in name), key=lambda p: (-len(p), p))
        self._exact = folded
        self._patterns = [(re.compile(fnmatch.translate(pattern)), folded[pattern]) for pattern in patterns]
        self._any_pattern = re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)")

    def get(self, folded_name: str) -> V | None:
        """The value for a name that has been through `fold`."""
        if folded_name in self._exact:
            return self._exact[folded_name]
        if not self._any_pattern.match(folded_name):
            return None
        return next(value for pattern, value in self._patterns if pattern.match(folded_name))

    def __contains__(self, folded_name: str) -> bool:
        return self.get(folded_name) is not None


def name_set(names: Iterable[str]) -> NameTable[bool]:
    """A table that only answers `in`."""
    return NameTable(dict.fromkeys(names, True))


def without_namespace(folded_name: str, namespaces: frozenset[str]) -> str:
    """'template:foo' as 'foo'."""
    prefix, colon, rest = folded_name.partition(":")
    return rest.strip() if colon and prefix.strip() in namespaces else folded_name
