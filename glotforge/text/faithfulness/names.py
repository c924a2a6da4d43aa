"""Notices a name that was lost, misspelt or exchanged for another."""

from functools import cache

import regex
from anyascii import anyascii
from rapidfuzz import fuzz

from glotforge.languages import Language
from glotforge.text.faithfulness.pair import Pair

# A name is about as frequent in any language. A word that gets translated is far rarer in the others.
_SURELY_A_NAME, _PERHAPS_A_NAME = 0.5, 0.15
_COMMONEST_NAME = 3e-4
_REFERENCE_LANGUAGE = "en"
_MIN_SIMILARITY_MISSPELT = 60
_ENDING_LETTERS = 2
_NEAR_LETTERS = 30

_WORD = r"\p{Lu}\p{Ll}{2,}(?!\w)"
_CAPITALISED = regex.compile(rf"\b{_WORD}")
_INSIDE_SENTENCE = regex.compile(rf"(?<=[\p{{L}}\p{{N}},;] ){_WORD}")
_ALONE = regex.compile(rf"(?<=\b\p{{Ll}}+,? ){_WORD}(?![ -]\p{{Lu}})")


def changes_name(pair: Pair) -> bool:
    """A rewriting may drop a name, and a translation part of one. Across scripts nothing is compared."""
    original, generated, source, target = pair
    if source.script != target.script:
        return False
    if pair.is_rewriting:
        kind, abroad, home = _INSIDE_SENTENCE, _REFERENCE_LANGUAGE, _REFERENCE_LANGUAGE
    else:
        kind, abroad, home = _CAPITALISED, target.code, source.code
        # A new capitalised word in a name's place is its translation, as Österreich is of Austria.
        words = [word for word in _INSIDE_SENTENCE.findall(generated) if word not in original]
        for name in _missing(_ALONE, original, generated, source, abroad, _SURELY_A_NAME):
            nearby = [word for word in words if _takes_place(pair, name, word)]
            is_translated = any(word.casefold() in _frequencies(abroad) for word in nearby)
            if not is_translated or any(_resembles(name, word) for word in nearby):
                return True
    lost = _missing(kind, original, generated, source, abroad, _PERHAPS_A_NAME)
    # A word that no list has may be any compound, unless it resembles the lost name.
    return any(
        _resembles(name, new)
        or (new.casefold() in _frequencies(home) and (pair.is_rewriting or _takes_place(pair, name, new)))
        for name in lost
        for new in _missing(kind, generated, original, target, home, _SURELY_A_NAME)
    )


def _takes_place(pair: Pair, name: str, word: str) -> bool:
    before, after = pair.original, pair.generated
    return abs(before.index(name) - after.index(word) * len(before) / len(after)) < _NEAR_LETTERS


def _resembles(name: str, word: str) -> bool:
    return fuzz.ratio(name, word) >= _MIN_SIMILARITY_MISSPELT


def _missing(
    kind: regex.Pattern[str], text: str, other: str, language: Language, abroad: str, share: float
) -> list[str]:
    """The names in `text` that `other` lacks, whatever their accents and endings."""
    names = [name for name in kind.findall(text) if name not in language.segmentation.prefixes]
    if 3 * len(names) > 2 * len(text.split()):  # A headline capitalises every word.
        return []
    present = anyascii(other).lower()
    absent = (name for name in names if _stem(name) not in present)
    return [
        name
        for name in absent
        if _is_name(name.casefold(), language, abroad, share) and not _is_respelt(name, other, abroad)
    ]


def _is_respelt(name: str, text: str, code: str) -> bool:
    """Whether the text has the spelling that its language prefers, as German does Neapel to Napoli."""
    frequency = _frequencies(code).get
    return any(
        _resembles(name, word) and frequency(word.casefold(), 0) > frequency(name.casefold(), 0)
        for word in _CAPITALISED.findall(text)
    )


def _stem(name: str) -> str:
    plain = anyascii(name).lower()
    return plain[: max(3, len(plain) - _ENDING_LETTERS)]


def _is_name(word: str, language: Language, abroad: str, share: float) -> bool:
    here, there = _frequencies(language.code), _frequencies(abroad)
    if not here or not there or (language.faithfulness.capitalises_nouns and word not in there):
        return False
    return share * here.get(word, 0.0) <= there.get(word, 0.0) < _COMMONEST_NAME


@cache
def _frequencies(code: str) -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}
