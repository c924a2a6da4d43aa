"""The settings of entity tagging."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, StringConstraints

from glotforge.config.experiment import Experiment
from glotforge.config.names import Codes, Name
from glotforge.config.projection import Method
from glotforge.formats.toml import Section
from glotforge.spans.entities import ENTITY_TYPES

GIVEN = "given"
"""In place of a method: the labels that came with the user's translations."""
_DISTINCT = AfterValidator(lambda items: tuple(dict.fromkeys(items)))
Methods = Annotated[tuple[Method, ...], _DISTINCT]
# BIO tags cannot hold a space, so in files too it is read as an underscore.
EntityType = Annotated[
    str, StringConstraints(pattern=r"\S", max_length=100), AfterValidator(lambda name: "_".join(name.split()))
]


class TransferSettings(Section):
    """Which ways of reaching other languages are compared, and on what."""

    languages: Codes = ()
    experiment: Name | None = None
    """Lends its encoder and schedule. Unset means the default one."""
    translate_train: Annotated[tuple[Literal[Method, "given"], ...], _DISTINCT] = ()
    joint: bool | None = None
    """Translate-train trains one tagger for all the languages, and not one for each."""
    translate_test: Methods = ()
    english_tagger: str | None = None
    """A published tagger for translate-test. Unset means the English-only model."""
    max_train: PositiveInt | None = None
    """English training sentences. Unset means the experiment's cap on `gold`."""
    max_projected: PositiveInt | None = None
    max_sentences: PositiveInt | None = None
    """A cap on each test set."""


class NerSettings(Section):
    """The English tagger, the languages with a test set, and the comparisons."""

    OPERATIONAL = ("folder",)  # The files that it leads to are inputs.

    types: Annotated[tuple[EntityType, ...], Field(min_length=1, max_length=500), _DISTINCT] | None = None
    """The entity types to learn and score. Unset means PER, ORG and LOC."""
    folder: str | None = None
    """In the data folder: your own `<language>/{train,dev,test}.*`, in place of those in `ner`."""
    tagger: str = "dslim/bert-base-NER"
    max_tagged_stories: NonNegativeInt = 2_000
    test_languages: Codes = ("en", "de", "fr", "ro")
    int8: bool | None = None
    """Test and `tag` in int8. It applies to a BERT encoder on a CPU."""
    max_compared_sentences: NonNegativeInt = 0
    """Sentences that every method projects into each target, for `ner_projections`."""
    transfer: TransferSettings = TransferSettings()

    @property
    def entity_types(self) -> tuple[str, ...]:
        """In the order of a tagger's classes."""
        return tuple(sorted(self.types)) if self.types else ENTITY_TYPES


class NerExperiment(Experiment):
    """An experiment in entity tagging."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("token-classifier",)
