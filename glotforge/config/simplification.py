"""The settings of simplification."""

from typing import ClassVar, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from glotforge.config.corpora import CORPORA
from glotforge.config.experiment import Experiment
from glotforge.config.names import Code, Codes, Name
from glotforge.formats.toml import Section

BASELINES = ("identity", "truncation")


class CorpusFolder(Section):
    """A user's copy of a corpus. One that is not in the catalogue needs its language."""

    path: str
    language: Code | None = None
    licence: str | None = None


class SimplificationSettings(Section):
    """The corpora, decoding, and caps on each test set."""

    corpora: tuple[Name, ...] = ()
    layout: Literal["multisim", "original"] = "multisim"
    folders: dict[Name, CorpusFolder] = Field(default_factory=dict)
    beam_size: int = Field(default=4, ge=1, le=64)
    shots: NonNegativeInt = 5
    """Examples in an LLM's prompt."""
    max_test: PositiveInt | None = None
    max_prompted: PositiveInt | None = None
    """Test sentences given to an LLM. Every system is also scored on these."""
    max_rated: PositiveInt | None = None
    """Test sentences rated for readability."""

    @model_validator(mode="after")
    def _names_known_corpora(self) -> Self:
        for name in self.corpora:
            if name not in CORPORA and name not in self.folders:
                raise ValueError(
                    f"corpora holds {name!r}. Choose from {', '.join(CORPORA)}, "
                    f"or add [simplification.folders.{name}] with its path and language."
                )
        for name, folder in self.folders.items():
            if name not in CORPORA and folder.language is None:
                raise ValueError(f"folders.{name} is not in the catalogue, so it needs a language. Add it.")
        return self


class SimplificationExperiment(Experiment):
    """An experiment in simplification. `encoder` names a whole T5 or mT5, and `data` names corpora."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("seq2seq",)
    TESTING_KEYS = ("languages", "test")

    learning_rate: PositiveFloat = 3e-4
    languages: Codes | None = None
    """Those that the model can write. It is not tested on others, and `simplify` refuses them."""
    test: tuple[Name, ...] | None = None
    max_references: PositiveInt | None = None
    """References of a sentence to train on: those whose edits the others share most."""
    prompt: str | None = None
    """For `published`: what the checkpoint expects before each sentence, such as `"simplify: "`."""

    @model_validator(mode="after")
    def _keeps_its_layers(self) -> Self:
        if self.layers is not None:
            raise ValueError("layers is set, but a sequence-to-sequence model is trained whole. Remove it.")
        return self

    def covers(self, code: str) -> bool:
        """Whether the model is meant to read and write this language."""
        return self.languages is None or code in self.languages

    def is_tested_on(self, corpus: str, code: str) -> bool:
        """Whether the model is run on the test split of this corpus, which is in this language."""
        return self.covers(code) and (self.test is None or corpus in self.test)
