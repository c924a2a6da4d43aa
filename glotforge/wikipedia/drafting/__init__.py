"""Drafts a language file from a dump, by signs that do not depend on the language."""

from glotforge.wikipedia.drafting.draft import Draft, draft_rules
from glotforge.wikipedia.drafting.writing import language_file, summary, wikipedia_table

__all__ = ["Draft", "draft_rules", "language_file", "summary", "wikipedia_table"]
