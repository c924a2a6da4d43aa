"""The `[review]` settings."""

from glotforge.validation import Section


class ReviewSettings(Section):
    """The sample that native speakers judge."""
