"""What the scorers share."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from glotforge.formats.row import list_names
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

_PREDICTIONS = re.compile(r"pred(?!icate)|hypothes|guess", re.IGNORECASE)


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
