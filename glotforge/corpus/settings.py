"""The settings of the `stories` stage."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints, model_validator

from glotforge.validation import Section


class StorySettings(Section):
    """Which narratives become stories, and how many. The defaults are the MultiSO paper's."""

    min_sentences: PositiveInt = 2
    max_sentences: PositiveInt = 20
    drop_holes: bool = False
    near_duplicate_threshold: float = Field(default=0.7, ge=0.5, le=1.0)
    max_train: NonNegativeInt | None = 20_000
    max_validation: NonNegativeInt | None = None
    max_test: NonNegativeInt | None = None
    zero_shot: tuple[Annotated[str, StringConstraints(to_lower=True)], ...] = ("ja", "sv", "tr", "zh")

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if self.min_sentences > self.max_sentences:
            raise ValueError(
                f"min_sentences ({self.min_sentences}) is above max_sentences ({self.max_sentences}). "
                "Lower the first or raise the second."
            )
        return self
