"""Notices text that was left untranslated, or is in the wrong script or language."""

import regex

from glotforge.languages import Language
from glotforge.languages.schema import letters_of
from glotforge.text.faithfulness.pair import ADDRESSES, WORDS, Pair
from glotforge.text.language_check import labels_of, odds_of

_MIN_SHARE_COPIED = 0.8
_MIN_LETTERS_COPIED = 4
_MIN_LETTERS_OF_NAME = 4
_MIN_SHARE_OF_SCRIPT = 0.5
_MIN_BYTES_TO_IDENTIFY = 12
_MIN_ODDS_OF_LANGUAGE = 0.1

_QUOTED = regex.compile(r'"[^"]*"|“[^“”]*”|«[^«»]*»|„[^„“”]*[“”]')
# Names keep these in lower case, in whatever language they are mentioned.
_NAME_PARTICLES = regex.compile(
    "al|and|ben|bin|d|das?|de[lnrs]?|della|di|dos?|du|el|ibn|l[ae]?|of|s|the|van|von|y|zu"
)


def copies_source(pair: Pair) -> bool:
    """Whether a translation is mostly its source."""
    if pair.is_rewriting:
        return False
    ordinary = _ordinary_words(pair.original, pair.source)
    before, after = set(WORDS.findall(pair.original.casefold())), WORDS.findall(pair.generated.casefold())
    kept = [word for word in ordinary if word in after]
    return (
        sum(map(len, kept)) >= _MIN_LETTERS_COPIED
        and len(kept) >= _MIN_SHARE_COPIED * len(ordinary)
        and sum(word in before for word in after) >= _MIN_SHARE_COPIED * len(after)
    )


def is_in_another_script(pair: Pair) -> bool:
    """Names from the source may keep their script."""
    own = regex.compile(letters_of(pair.target.script))
    names = set(WORDS.findall(pair.original.casefold())) - set(_ordinary_words(pair.original, pair.source))
    others = [word for word in WORDS.findall(own.sub(" ", pair.generated).casefold()) if word not in names]
    # Bytes, not letters: a Chinese character says about as much as three Latin letters.
    right = len("".join(filter(str.isalpha, own.findall(pair.generated))).encode())
    return right < _MIN_SHARE_OF_SCRIPT * (right + len("".join(others).encode()))


def is_in_another_language(pair: Pair) -> bool:
    """Names sway the identifier, so the text must seem foreign both with and without those of the source."""
    labels = labels_of(pair.target)
    known = set(WORDS.findall(pair.original))
    if not pair.is_rewriting:
        known.difference_update(_ordinary_words(pair.original, pair.source))
    # A name may take a prefix, as in Zulu's eLondon.
    names = tuple(
        word.casefold() for word in known if word[0].isupper() and len(word) >= _MIN_LETTERS_OF_NAME
    )

    def is_own(word: str) -> bool:
        return word not in known and (word.islower() or not word.casefold().endswith(names))

    own_words = WORDS.sub(lambda word: word[0] if is_own(word[0]) else "", pair.generated)
    own_words = " ".join(regex.findall(r"[\p{L}\p{M}']+", own_words))
    if not labels or len(own_words.encode()) < _MIN_BYTES_TO_IDENTIFY:
        return False
    return all(odds_of(labels, text) < _MIN_ODDS_OF_LANGUAGE for text in (pair.generated, own_words))


def _ordinary_words(text: str, language: Language) -> list[str]:
    """The words that a translation should change: not names, addresses, quoted titles or foreign letters."""
    text = ADDRESSES.sub(" ", text)
    if text.isupper() and "," not in text and len(text.split()) >= 4:
        text = text.lower()
    own = regex.compile(letters_of(language.script))

    def ordinary(part: str) -> list[str]:
        words = (word for word in WORDS.findall(part) if word == word.lower() and own.match(word))
        return [word.casefold() for word in words if not _NAME_PARTICLES.fullmatch(word)]

    return ordinary(_QUOTED.sub(" ", text)) or ordinary(text)
