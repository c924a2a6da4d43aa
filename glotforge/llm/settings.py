"""The `[llm]` settings."""

from glotforge.validation import Section


class LlmSettings(Section):
    """The `[llm]` table."""
