"""The stages from dumps to stories, and their translations, books and review."""
