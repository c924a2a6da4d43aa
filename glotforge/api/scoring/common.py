"""What the scorers share."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from glotforge.formats.row import list_names
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

# A file, or a list of what it would hold.
Items = str | Path | Iterable[Any]
_PREDICTIONS = re.compile(r"pred(?!icate)|hypothes|guess", re.IGNORECASE)


def name_of(given: Items, role: str) -> str:
    """What messages call a file or a list."""
    return str(given) if isinstance(given, str | Path) else role


def listed(given: Iterable[Any], name: str) -> Iterator[tuple[str, Any]]:
    """Each item with its place. Tuples and arrays become lists."""
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        raise InputError(f"{name} is of the type {type(given).__name__}. Give a path or a list.")
    for number, item in enumerate(given, 1):
        plain = item.tolist() if hasattr(item, "tolist") else list(item) if isinstance(item, tuple) else item
        yield f"{name}, item {number}", plain


def reusable(given: Items) -> Items:
    """An iterator becomes a list, since a paired test reads the gold once for each system."""
    return list(given) if isinstance(given, Iterator) else given


def composed(text: str) -> str:
    """One spelling of each accented letter, since some systems store the accent apart."""
    return unicodedata.normalize("NFC", text)


def json_ready(scores: Mapping[Any, Any]) -> dict[str, Any]:
    """The scores as they would come back from JSON: keys as strings, intervals as lists."""
    return json.loads(json.dumps(scores))


def check_unread(path: str | Path, unread: Iterable[str], read: str, *, is_gold_or_empty: bool) -> None:
    """Predictions are often added to a copy of the gold file. `unread` are fields that may hold them."""
    unread = sorted(set(unread))
    named = list(filter(_PREDICTIONS.search, unread))
    if named and is_gold_or_empty:
        raise InputError(
            f"{path}: {read} is empty or repeats the gold file, and {list_names(named)} is not read. "
            f"Put the predictions in {read}, and remove the other."
        )
    if doubtful := unread if is_gold_or_empty else named:
        notice(f"{path}: the predictions were read from {read}, not from {list_names(doubtful)}.")


def check_same_ids(
    gold: Mapping[str, Any], predicted: Mapping[str, Any], gold_path: str | Path, predicted_path: str | Path
) -> None:
    """Refuse predictions that lack an id, or have one too many."""
    problems = []
    if missing := [id_ for id_ in gold if id_ not in predicted]:
        problems.append(f"is missing ids of {gold_path} ({list_names(missing)})")
    if extra := [id_ for id_ in predicted if id_ not in gold]:
        problems.append(f"has extra ids that {gold_path} lacks ({list_names(extra)})")
    if problems:
        raise InputError(f"{predicted_path} {' and '.join(problems)}. Give one row for each gold one.")
