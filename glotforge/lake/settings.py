"""The `[lake]` settings."""

from glotforge.validation import Section


class LakeSettings(Section):
    """Where the tables are."""
