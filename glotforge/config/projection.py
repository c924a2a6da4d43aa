"""The `[projection]` settings."""

from typing import Any, Literal, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from glotforge.config.names import Codes
from glotforge.formats.toml import Section
from glotforge.util.errors import ConfigError

Method = Literal["codec", "easyproject", "align", "fused"]
METHODS: tuple[Method, ...] = get_args(Method)
MarkerKind = Literal["brackets", "xml", "quotes"]
MARKER_KINDS: tuple[MarkerKind, ...] = get_args(MarkerKind)

ALIGNING_METHODS = ("align", "fused")
MARKING_METHODS = ("codec", "easyproject", "fused")
# Raise one with any change of code that changes that method's answers: caches and tables depend on it.
VERSIONS = {"codec": 4, "easyproject": 3, "align": 4, "fused": 3}
READ_BY = {
    "codec": {"hypotheses", "lookahead"},
    "easyproject": {"markers"},
    "align": {"aligner_layer"},
    "fused": {"aligner_layer"},
}


class TuningSettings(Section):
    """With this table, the translator is fine-tuned on markers for each target."""

    max_pairs: PositiveInt = 5_000
    epochs: PositiveInt = 1
    batch_size: PositiveInt = 16
    learning_rate: PositiveFloat = 1e-4

    @property
    def validations(self) -> int:
        """Points on the curve of the training loss."""
        return 4


class ProjectionSettings(Section):
    """The method, its models and its search, and how many sentences go to each target."""

    method: Method = "codec"
    max_sentences: NonNegativeInt | None = None
    min_confidence: float | None = Field(default=None, ge=0, le=1)
    """For `fused`: a sentence with a span below it is left out of `ner_silver`."""
    hypotheses: PositiveInt = 2
    lookahead: NonNegativeInt = 1
    markers: MarkerKind = "brackets"
    aligner: str = "google-bert/bert-base-multilingual-cased"
    aligner_layer: PositiveInt | None = None
    """Unset means two thirds of the way up."""
    tuning: TuningSettings | None = None
    max_test_sentences: NonNegativeInt | None = 200
    """In each test of `projection_metrics`. 0 turns them off."""
    test_languages: Codes = ("de", "es", "it")

    def read_by(self, method: str) -> dict[str, Any]:
        """What decides a method's answers, apart from its models."""
        return {"method": method, "version": VERSIONS[method], **self.model_dump(include=READ_BY[method])}


def method_named(name: str) -> Method:
    """The method of that name, in any letter case."""
    for method in METHODS:
        if method == name.strip().lower():
            return method
    raise ConfigError(f"There is no projection method called {name!r}. Choose from {', '.join(METHODS)}.")
