"""Re-ranks CODEC's hypotheses by back-translation and by spelling."""

from collections.abc import Sequence
from typing import NamedTuple

from glotforge.tasks.projection.pairs import Option, Stretch, contains
from glotforge.tasks.projection.spelling import RELATED_SPELLING

MAX_BACK_LOSS = 5.0  # The threshold of CODEC's authors.
LIKENESS_WEIGHT = 10.0


class Found(NamedTuple):
    """A hypothesis: its log-probability less the best one's, and how well it stands for the source span."""

    stretch: Stretch
    score: float
    likeness: float
    back_loss: float | None = None


def reranked(found: Sequence[Found]) -> list[Option]:
    """The hypotheses that stay, best first.

    One stays if it is spelt somewhat like the span or translates back into it; if none does, all stay.
    The likeliest then gives way to the part of itself that translates back best. Without
    back-translation, spelling adds to the score.
    """
    if found[0].back_loss is None:
        top = max(one.likeness for one in found)
        scored = [Option(one.stretch, one.score + LIKENESS_WEIGHT * (one.likeness - top)) for one in found]
        return sorted(scored, key=lambda option: -option.score)
    losses = {one: one.back_loss or 0.0 for one in found}
    kept = [one for one in found if one.likeness > RELATED_SPELLING or losses[one] < MAX_BACK_LOSS] or found
    best = min((one for one in kept if contains(kept[0].stretch, one.stretch)), key=losses.__getitem__)
    return [Option(best.stretch, 1.0), *(Option(one.stretch, one.score) for one in kept if one != best)]
