"""The settings of entity tagging."""

from typing import ClassVar

from pydantic import NonNegativeInt

from glotforge.models.settings import Experiment
from glotforge.validation import Codes, Section


class NerSettings(Section):
    """The English tagger, and the languages with a test set."""

    tagger: str = "dslim/bert-base-NER"
    max_tagged_stories: NonNegativeInt = 2_000
    test_languages: Codes = ("en", "de", "fr", "ro")


class NerExperiment(Experiment):
    """An experiment in entity tagging."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("token-classifier",)
