"""NLTK's Punkt (Kiss and Strunk 2006), given the language file's words in place of a trained model."""

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from glotforge.languages import Language
from glotforge.text.segmentation.rules import RuleSplitter


class PunktSplitter(RuleSplitter):
    """Punkt judges each full stop. The rules add what it lacks: quotations, titles and ordinals."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        parameters = PunktParameters()
        parameters.abbrev_types = set(self._abbreviations)
        parameters.sent_starters = {word.lower() for word in self._starters}
        self._punkt = PunktSentenceTokenizer(parameters)

    def _full_stop_ends(self, word: str, following: str) -> bool:
        # Without counts from a corpus, Punkt takes every single letter for an initial, even in "plan B. He".
        if len(word) <= 1 or not following:
            return super()._full_stop_ends(word, following)
        if word.isalpha() and word.lower() not in self._abbreviations:
            return True  # Punkt's answer too, in a fraction of its time
        return self._punkt.text_contains_sentbreak(f"{word}. {following}")
