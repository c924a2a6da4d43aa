"""The `[projection]` settings."""

from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from glotforge.validation import Section


class ProjectionSettings(Section):
    """The method, its search, and how many sentences go to each target."""

    method: Literal["codec"] = "codec"
    hypotheses: PositiveInt = 2
    lookahead: NonNegativeInt = 1
    max_sentences: NonNegativeInt | None = None
