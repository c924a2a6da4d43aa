"""Language models as orderers, and the memory test."""

from assets.stage import Stage

STAGES: tuple[Stage, ...] = ()
