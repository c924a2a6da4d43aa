"""τ and PMR as published in Salle and Malmasi (2024), Multilingual and Code-Switched Sentence Ordering."""

from collections.abc import Sequence

from glotforge.stats.tables import Cell, published

Figures = dict[str, dict[str, tuple[float, float]]]  # By column of MultiSO's table, then by system.

SYSTEMS = ("BERT", "mBERT", "GPT-3.5", "GPT-4")


def _column(*figures: tuple[float, float] | None) -> dict[str, tuple[float, float]]:
    return {system: pair for system, pair in zip(SYSTEMS, figures, strict=False) if pair}


TABLE_3: Figures = {
    "en": _column((0.80, 21.08), (0.78, 20.26), (0.39, 13.88), (0.68, 24.35)),
    "de": _column((0.59, 11.94), (0.80, 21.03), (0.30, 10.45), (0.68, 23.60)),
    "it": _column((0.61, 12.51), (0.79, 21.03), (0.37, 15.61), (0.72, 24.71)),
    "fa": _column((0.48, 11.27), (0.72, 20.38), (0.25, 12.60), (0.66, 20.95)),
    "uk": _column((0.46, 8.57), (0.77, 19.80), (0.25, 10.53), (0.67, 23.21)),
    "en→de": _column(None, (0.77, 18.64)),
    "es→it": _column(None, (0.74, 19.13)),
    "en→fa": _column(None, (0.76, 22.28)),
    "code-switched": _column((0.47, 9.47), (0.72, 16.16), (0.16, 8.96), (0.58, 16.41)),
    "code-switched-control": _column((0.78, 19.33), (0.81, 23.04), (0.39, 16.30), (0.69, 24.59)),
}
TABLE_4: Figures = {
    "EN-Books": _column(None, (0.56, 8.05), (0.06, 5.64), (0.16, 7.04)),
    "CSB": _column(None, (0.43, 6.77), (0.04, 4.50), (0.09, 6.54)),
    "CSB-MT": _column(None, (0.43, 6.69), (-0.01, 4.35), (0.07, 6.16)),
}
FIGURES = TABLE_3 | TABLE_4
# The column of Table 4 for each form of a collection of books.
BOOKS = {"en": "EN-Books", "cs": "CSB", "cs-matched": "CSB", "cs-mt": "CSB-MT"}


def published_columns(systems: Sequence[str]) -> list[str]:
    """The headings of `published_cells`."""
    return [f"Published {system} {metric}" for system in systems for metric in ("τ", "PMR")]


def published_cells(column: str, systems: Sequence[str]) -> list[Cell]:
    """Each system's τ and PMR, which are empty where MultiSO gives none."""
    figures = FIGURES.get(column, {})
    return [published(value, 2) for system in systems for value in figures.get(system, (None, None))]
