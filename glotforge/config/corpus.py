"""The settings of the corpus: stories, books and the review by native speakers."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints, field_validator, model_validator

from glotforge.config.names import SOURCE_LANGUAGE, Codes, Name
from glotforge.formats.toml import Section


class StorySettings(Section):
    """Which narratives become stories, and how many. The defaults are MultiSO's."""

    min_sentences: PositiveInt = 2
    max_sentences: PositiveInt = 20
    drop_holes: bool = True
    """Drop stories from which an unknown template was removed."""
    near_duplicate_threshold: float = Field(default=0.7, ge=0.5, le=1.0)
    """Jaccard similarity of character 5-grams. 1 turns the filter off."""
    max_train: NonNegativeInt | None = 20_000
    max_validation: NonNegativeInt | None = None
    max_test: NonNegativeInt | None = None
    zero_shot: tuple[Annotated[str, StringConstraints(to_lower=True)], ...] = ("ja", "sv", "tr", "zh")
    """Languages with no training split."""

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if self.min_sentences > self.max_sentences:
            raise ValueError(
                f"min_sentences ({self.min_sentences}) is above max_sentences ({self.max_sentences}). "
                "Lower the first or raise the second."
            )
        return self


class Corpus(Section):
    """The user's own documents. It is named LANGUAGE-x-NAME, such as de-x-news, and is used as a wiki is."""

    path: str = Field(min_length=1)
    """A folder of text files, or a file of rows with `text`, relative to the data folder."""
    licence: str | None = None
    """Unset means unknown, and such text is not put in a report or exported."""
    credit: str | None = None


class ReviewSettings(Section):
    """The sample that native speakers judge: so many stories of each language, or else of each wiki."""

    stories: NonNegativeInt = 80
    languages: Codes | None = None


class Collection(Section):
    """Aligned texts, and the languages to switch between."""

    path: str = Field(min_length=1)
    """A folder or one table, relative to the data folder."""
    format: Literal["texts", "opus", "ntrex"] = "texts"
    languages: Codes = (SOURCE_LANGUAGE, "de", "es", "hu", "it")
    aligned_by: Literal["sentence", "paragraph"] | None = None
    """Unset, rows that average 1.2 sentences or more are paragraphs."""
    max_passages: PositiveInt = 240

    @field_validator("languages")
    @classmethod
    def _has_english_and_another(cls, codes: tuple[str, ...]) -> tuple[str, ...]:
        if SOURCE_LANGUAGE not in codes or len(codes) < 2:
            raise ValueError(f"list {SOURCE_LANGUAGE} and at least one other language.")
        return codes


class BooksSettings(Section):
    """The `[books]` table."""

    collections: dict[Name, Collection] = Field(default_factory=dict)
