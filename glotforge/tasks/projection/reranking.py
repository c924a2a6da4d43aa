"""Re-ranks CODEC's hypotheses by back-translation and by spelling."""

from collections.abc import Sequence
from dataclasses import dataclass

from glotforge.tasks.projection.pairs import Option, TokenRange, contains
from glotforge.tasks.projection.spelling import RELATED_SPELLING

MAX_BACK_LOSS = 5.0  # The threshold of CODEC's authors.
SIMILARITY_WEIGHT = 10.0


@dataclass(eq=False)
class Found:
    """A hypothesis: its log-probability less the best one's, and how well it stands for the source span."""

    range: TokenRange
    score: float
    similarity: float
    back_loss: float | None = None


def reranked(found: Sequence[Found]) -> list[Option]:
    """The hypotheses that stay, best first.

    One stays if it is spelt somewhat like the span or translates back into it; if none does, all stay.
    The likeliest then gives way to the part of itself that translates back best. Without
    back-translation, spelling adds to the score.
    """
    if found[0].back_loss is None:
        top = max(one.similarity for one in found)
        scored = [Option(one.range, one.score + SIMILARITY_WEIGHT * (one.similarity - top)) for one in found]
        return sorted(scored, key=lambda option: -option.score)
    losses = {one: one.back_loss or 0.0 for one in found}
    kept = [one for one in found if one.similarity > RELATED_SPELLING or losses[one] < MAX_BACK_LOSS] or found
    best = min((one for one in kept if contains(kept[0].range, one.range)), key=losses.__getitem__)
    return [Option(best.range, 1.0), *(Option(one.range, one.score) for one in kept if one != best)]
