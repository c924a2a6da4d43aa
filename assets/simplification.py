"""Complex and simple sentences, the models trained on them, and their scores."""

from assets.stage import Stage

STAGES: tuple[Stage, ...] = ()
