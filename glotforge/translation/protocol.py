"""What every translator offers, whether it is a model, a file, a server or a function."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glotforge.languages import Language
from glotforge.text.faithfulness import find_fault
from glotforge.text.words import Words

Ids = Sequence[str] | None


class Translation(NamedTuple):
    """A sentence's translation. With a `problem` it must not be used. See docs/reference/faithfulness.md."""

    text: str
    problem: str | None = None
    bounds: tuple[tuple[int, int], ...] | None = None
    """Where the tokens are, if the translator gave tokens."""

    def words(self, language: Language) -> Words:
        """The translator's tokens, or else those of the language's rules."""
        return Words(self.text, self.bounds) if self.bounds else Words.of_text(self.text, language)


@dataclass(frozen=True)
class AnyTranslator(ABC):
    """Translates in one direction. Nothing is loaded or called until a sentence is asked for."""

    origin: str
    """What rows record of it: its kind and its name."""
    source: Language
    target: Language

    @property
    def reason_unsupported(self) -> str | None:
        """Why it cannot translate this way, or None."""
        return None

    @property
    @abstractmethod
    def identity(self) -> list[object]:
        """All that its translations depend on, for the keys of caches."""

    def translate(
        self, sentences: Sequence[str], ids: Ids = None, *, check: bool = True
    ) -> list[Translation]:
        """One result for each sentence, in order. Without `check`, its meaning may have changed."""

        def checked(sentence: str, found: Translation) -> Translation:
            if found.problem or not found.text:
                return found._replace(problem=found.problem or "empty")
            fault = find_fault(sentence, found.text, self.source, self.target) if check else None
            return found._replace(problem=fault)

        return [checked(*pair) for pair in zip(sentences, self._written(sentences, ids), strict=True)]

    @abstractmethod
    def _written(self, sentences: Sequence[str], ids: Ids) -> list[Translation]:
        """The translations, unchecked."""
