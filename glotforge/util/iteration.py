"""Small tools for streams of rows."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from glotforge.util.hashing import unit_hash

Item = TypeVar("Item")
Keyed = TypeVar("Keyed", bound=Mapping[str, Any])


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Consecutive lists of `size` items; the last may be shorter."""
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def stable_sample(rows: Iterable[Keyed], key: str, limit: int | None, seed: int) -> list[Keyed]:
    """Up to `limit` rows, chosen and ordered by a hash of their `key`.

    The order of the input does not matter, and a larger limit only adds rows.
    """

    def rank(row: Keyed) -> float:
        return unit_hash("sample", seed, row[key])

    return sorted(rows, key=rank) if limit is None else heapq.nsmallest(limit, rows, key=rank)
