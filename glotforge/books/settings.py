"""The `[books]` settings."""

from typing import Literal

from pydantic import Field, PositiveInt, field_validator

from glotforge.validation import Codes, Name, Section

ENGLISH = "en"


class Collection(Section):
    """One `[books.collections.NAME]` table: aligned texts, and the languages to switch between."""

    path: str = Field(min_length=1)
    format: Literal["texts", "opus", "ntrex"] = "texts"
    languages: Codes = (ENGLISH, "de", "es", "hu", "it")
    aligned_by: Literal["sentence", "paragraph"] | None = None
    max_passages: PositiveInt = 240

    @field_validator("languages")
    @classmethod
    def _has_english_and_another(cls, codes: tuple[str, ...]) -> tuple[str, ...]:
        if ENGLISH not in codes or len(codes) < 2:
            raise ValueError(f"list {ENGLISH} and at least one other language.")
        return codes


class BooksSettings(Section):
    """The `[books]` table."""

    collections: dict[Name, Collection] = Field(default_factory=dict)
