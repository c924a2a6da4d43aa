"""Identifies the language of a user's texts, for commands where --language is optional."""

from collections.abc import Collection, Sequence

from glotforge.text.language_check import identifier
from glotforge.util.progress import notice

_SAMPLE_TEXTS = 50
_SAMPLE_CHARACTERS = 200
_MIN_ODDS_OF_EXPECTED = 0.02


def guess_language(texts: Sequence[str], expected: Collection[str] = ()) -> str:
    """One code for them all, with a notice. Where the texts leave doubt, an `expected` language wins."""
    spread = texts[:: max(1, len(texts) // _SAMPLE_TEXTS)]
    ranked = identifier().rank(" ".join(text[:_SAMPLE_CHARACTERS] for text in spread))
    plausible = [code for code, chance in ranked if chance >= _MIN_ODDS_OF_EXPECTED * ranked[0][1]]
    code = next((code for code in plausible if code in expected), plausible[0])
    notice(f"The language was identified as {code}. If that is wrong, name it with --language.")
    return code
