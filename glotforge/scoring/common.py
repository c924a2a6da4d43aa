"""What the scorers share."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Any


def composed(text: str) -> str:
    """One spelling of each accented letter, since some systems store the accent apart."""
    return unicodedata.normalize("NFC", text)


def json_ready(scores: Mapping[Any, Any]) -> dict[str, Any]:
    """The scores as they would come back from JSON: keys as strings, intervals as lists."""
    return json.loads(json.dumps(scores))
