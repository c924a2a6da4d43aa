"""A text in several languages, as every reader of books gives it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from glotforge.config.names import SOURCE_LANGUAGE

# Rows that translate each other correlate at about 0.9 in length, and shifted ones at under 0.3.
_MIN_CORRELATION = 0.5
_MIN_ROWS_TO_JUDGE = 30
_MIN_SPREAD_TO_JUDGE = 0.3


@dataclass(frozen=True)
class AlignedText:
    """Each row holds one sentence or paragraph, by language. No passage spans a row without English."""

    name: str
    rows: list[dict[str, str]]

    def pairs(self, code: str) -> list[tuple[str, str]]:
        """The rows that have both English and this language."""
        return [
            (row[SOURCE_LANGUAGE], row[code]) for row in self.rows if SOURCE_LANGUAGE in row and code in row
        ]

    def is_out_of_step(self, code: str) -> bool:
        """Whether the lengths of a language's rows have too little to do with the English ones."""
        lengths = np.array([[len(text) for text in pair] for pair in self.pairs(code)])
        if len(lengths) < _MIN_ROWS_TO_JUDGE or min(lengths.std(0) / lengths.mean(0)) < _MIN_SPREAD_TO_JUDGE:
            return False
        return bool(np.corrcoef(lengths.T)[0, 1] < _MIN_CORRELATION)


def row_of(cells: Mapping[str, str]) -> dict[str, str]:
    """Cells with tidy spaces and accents. One with no letter or digit, such as "* * *", is empty."""
    return {
        code: unicodedata.normalize("NFC", " ".join(text.split()))
        for code, text in cells.items()
        if any(map(str.isalnum, text))
    }
