"""The `[review]` settings."""

from pydantic import NonNegativeInt

from glotforge.validation import Codes, Section


class ReviewSettings(Section):
    """The sample that native speakers judge: so many stories of each language, or else of each wiki."""

    stories: NonNegativeInt = 80
    languages: Codes | None = None
