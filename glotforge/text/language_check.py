"""Identifies languages, and notices text in the wrong one, such as a plot that nobody has translated yet."""

from collections.abc import Collection, Sequence
from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from glotforge.languages import Language
from glotforge.languages.schema import letters_of
from glotforge.util.progress import notice

# Plots are full of foreign names, so both tests leave a wide margin.
_MIN_SHARE_OF_SCRIPT = 0.3
_MAX_ODDS_OF_LANGUAGE = 0.02
_MIN_BYTES_TO_IDENTIFY = 80
_SAMPLE_CHARACTERS = 300
_OPENING_CHARACTERS = 100

_NOT_LETTERS = regex.compile(r"\P{L}+")
_ASIDES = regex.compile(r"[(（][^()（）]*+[)）]")
_CAPITALISED_WORDS = regex.compile(r"(?<=[^.!?] )\p{Lu}\w*+ ?")
_SAMPLE_TEXTS = 50
_CHARACTERS_A_TEXT = 200
_MIN_ODDS_OF_EXPECTED = 0.02


class LanguageCheck:
    """The test for one language."""

    def __init__(self, language: Language) -> None:
        self._own_letters = regex.compile(letters_of(language.script) + "+")
        self._labels = labels_of(language)
        if not self._labels:
            notice(
                f"The language identifier does not know {language.name}, so only its script is checked. "
                f"If it has another code there, give it as identified_as in {language.code}.toml."
            )

    def drop_reason(self, text: str) -> str | None:
        """'wrong_script', 'wrong_language', or None when the text is fine or too short to tell."""
        sample = _ASIDES.sub("", text[: 2 * _SAMPLE_CHARACTERS])[:_SAMPLE_CHARACTERS]
        letters = _NOT_LETTERS.sub("", sample if sample.strip() else text)
        # Bytes, not letters: a Chinese character says about as much as three Latin letters.
        own = len("".join(self._own_letters.findall(letters)).encode())
        if own <= _MIN_SHARE_OF_SCRIPT * len(letters.encode()):
            return "wrong_script"
        if not self._labels or len(letters.encode()) < _MIN_BYTES_TO_IDENTIFY:
            return None
        # The opening words settle nearly every text. Names sway the identifier, so the last look omits them.
        if identifier().classify(sample[:_OPENING_CHARACTERS])[0] in self._labels:
            return None
        looks = sample, _CAPITALISED_WORDS.sub("", text)
        is_foreign = all(odds_of(self._labels, look) < _MAX_ODDS_OF_LANGUAGE for look in looks)
        return "wrong_language" if is_foreign else None


def guess_language(texts: Sequence[str], expected: Collection[str] = ()) -> str:
    """One code for them all, with a notice. Where the texts leave doubt, an `expected` language wins."""
    spread = texts[:: max(1, len(texts) // _SAMPLE_TEXTS)]
    ranked = identifier().rank(" ".join(text[:_CHARACTERS_A_TEXT] for text in spread))
    plausible = [code for code, chance in ranked if chance >= _MIN_ODDS_OF_EXPECTED * ranked[0][1]]
    code = next((code for code in plausible if code in expected), plausible[0])
    notice(f"The language was identified as {code}. If that is wrong, name it with --language.")
    return code


def odds_of(labels: Collection[str], text: str) -> float:
    """How likely a text is to have one of these labels, relative to its likeliest."""
    ranked = identifier().rank(text)
    return sum(probability for label, probability in ranked if label in labels) / ranked[0][1]


def labels_of(language: Language) -> set[str]:
    """What the identifier calls a language. Empty if it does not know it."""
    return set(language.identified_as or [language.code]).intersection(identifier().labels)


@cache
def identifier() -> LanguageIdentifier:
    """langid.py's model (Lui and Baldwin 2012), with probabilities that add up to 1."""
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
