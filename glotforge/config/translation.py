"""The `[translation]` settings."""

from pydantic import Field, NonNegativeInt, PositiveInt

from glotforge.config.names import Codes
from glotforge.formats.toml import Section


class TranslationSettings(Section):
    """The translator, and how many English stories of each split it translates."""

    model: str = "facebook/nllb-200-distilled-1.3B"
    tokenizer: str | None = None
    """For a model that is published without one."""
    beam_size: PositiveInt = 4
    max_train: NonNegativeInt = 20_000
    max_validation: NonNegativeInt = 2_500
    max_test: NonNegativeInt = 2_500


class CodeSwitchingSettings(Section):
    """Which targets are mixed with English, and how many languages a story may have."""

    targets: Codes | None = None
    max_languages: int = Field(default=5, ge=2)
