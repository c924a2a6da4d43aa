"""The `[books]` settings."""

from glotforge.validation import Section


class BooksSettings(Section):
    """The `[books]` table."""
