"""Aligned books, and their code-switched forms."""

from assets.stage import Stage

STAGES: tuple[Stage, ...] = ()
