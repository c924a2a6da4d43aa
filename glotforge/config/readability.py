"""The settings of readability."""

from typing import ClassVar, Self

from pydantic import Field, PositiveInt, model_validator

from glotforge.config.experiment import PUBLISHED, Experiment
from glotforge.config.names import Codes, Name
from glotforge.formats.toml import Section

MEDREADME, CEFR_SP, COMPDS, RATINGS = NAMED_SOURCES = ("medreadme", "cefr-sp", "compds", "ratings")
RIDGE, KERNEL, FINE_TUNED = SUPERVISED = ("frozen-ridge", "frozen-kernel", "fine-tuned")
RSRS, JARGON_TAGGER = "rsrs", "jargon-tagger"


class ReadabilitySettings(Section):
    """How much is rated, and the transfer tests."""

    max_stories: PositiveInt | None = None
    """Rated in each wiki: test first, then validation, then training."""
    max_llm_sentences: PositiveInt | None = None
    transfer: tuple[Name, ...] = ()
    """Experiments to train again without each language and each group of domains."""
    domain_folds: int = Field(default=4, ge=2)


class ReadabilityExperiment(Experiment):
    """An experiment in readability."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = (*SUPERVISED, PUBLISHED, RSRS, JARGON_TAGGER)
    TESTING_KEYS = ("test_languages",)

    test_languages: Codes | None = None
    more_encoders: dict[str, PositiveInt] | None = None
    """For `frozen-kernel`: further encoders and their layers, as in `{ "owner/name" = 6 }`."""
    train_on_validation: bool | None = None

    @property
    def languages(self) -> list[str]:
        """The languages of ReadMe++ in `data`, unless it is only scored: it must change no other's tests."""
        return [source for source in self.data if source not in NAMED_SOURCES and not self.is_scored_only]

    def is_tested_on(self, language: str) -> bool:
        """Whether it is a rater that is to be tested on the language."""
        wanted = self.test_languages is None or language in self.test_languages
        return wanted and self.architecture != JARGON_TAGGER

    @model_validator(mode="after")
    def _has_only_keys_of_its_architecture(self) -> Self:
        for key in ("more_encoders", "train_on_validation"):
            if getattr(self, key) and self.architecture != KERNEL:
                raise ValueError(f"{key} is for the architecture {KERNEL}. Remove it.")
        if self.layers and self.architecture in (PUBLISHED, RSRS):
            raise ValueError(f"the architecture {self.architecture} uses a model whole. Remove layers.")
        if self.architecture == JARGON_TAGGER and self.data != (MEDREADME,):
            raise ValueError(f'a jargon tagger learns from MedReadMe\'s spans. Write data = ["{MEDREADME}"].')
        if self.architecture == JARGON_TAGGER and self.default:
            raise ValueError("a jargon tagger gives no ratings. Make a rater the default.")
        if self.architecture == JARGON_TAGGER and self.seeds:
            raise ValueError("a jargon tagger is trained once, since raters' results use it. Remove seeds.")
        return self
