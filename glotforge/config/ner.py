"""The settings of entity tagging."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, NonNegativeInt, PositiveInt

from glotforge.config.experiment import Experiment
from glotforge.config.names import Codes, Name
from glotforge.config.projection import Method
from glotforge.formats.toml import Section

Methods = Annotated[tuple[Method, ...], AfterValidator(lambda methods: tuple(dict.fromkeys(methods)))]


class TransferSettings(Section):
    """Which ways of reaching other languages are compared, and on what."""

    languages: Codes = ()
    experiment: Name | None = None
    """Lends its encoder and schedule. Unset means the default one."""
    translate_train: Methods = ()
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

    tagger: str = "dslim/bert-base-NER"
    max_tagged_stories: NonNegativeInt = 2_000
    test_languages: Codes = ("en", "de", "fr", "ro")
    int8: bool | None = None
    """Test and `tag` in int8. It applies to a BERT encoder on a CPU."""
    max_compared_sentences: NonNegativeInt = 0
    """Sentences that every method projects into each target, for `ner_projections`."""
    transfer: TransferSettings = TransferSettings()


class NerExperiment(Experiment):
    """An experiment in entity tagging."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("token-classifier",)
