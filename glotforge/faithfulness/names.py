"""Notices a name that was lost, misspelt or exchanged for another."""

from functools import cache

import regex
from anyascii import anyascii

from glotforge.faithfulness.pair import Pair
from glotforge.languages import Language

# A name is about as frequent in any language. A word that gets translated is far rarer in the others.
_MIN_FREQUENCY_ABROAD = 0.5
_REFERENCE_LANGUAGE = "en"
_ENDING_LETTERS = 2

_CAPITALISED = regex.compile(r"(?<=[\p{L}\p{N},;] )\p{Lu}\p{Ll}{3,}(?!\w)")


def changes_name(pair: Pair) -> bool:
    """A translation keeps each name, unless it changes script. A rewriting may drop one, but adds none."""
    if pair.source.script != pair.target.script:
        return False
    abroad = _REFERENCE_LANGUAGE if pair.is_rewriting else pair.target.code
    lost = _missing_names(pair.original, pair.generated, pair.source, abroad)
    if not lost:
        return False
    return not pair.is_rewriting or bool(_missing_names(pair.generated, pair.original, pair.source, abroad))


def _missing_names(text: str, other: str, language: Language, abroad: str) -> list[str]:
    names = _CAPITALISED.findall(text)
    if 2 * len(names) > len(text.split()):  # A headline capitalises every word.
        return []
    present = anyascii(other).lower()
    return [
        name for name in names if _stem(name) not in present and _is_name(name.casefold(), language, abroad)
    ]


def _stem(name: str) -> str:
    plain = anyascii(name).lower()
    return plain[: max(3, len(plain) - _ENDING_LETTERS)]


def _is_name(word: str, language: Language, abroad: str) -> bool:
    here, there = _frequencies(language.code), _frequencies(abroad)
    if not here or not there or (language.faithfulness.capitalises_nouns and word not in there):
        return False
    return there.get(word, 0.0) >= _MIN_FREQUENCY_ABROAD * here.get(word, 0.0)


@cache
def _frequencies(code: str) -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}
