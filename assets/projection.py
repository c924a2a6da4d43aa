"""The translator that keeps markers, and how well each method projects."""

from assets.stage import Stage

STAGES: tuple[Stage, ...] = ()
