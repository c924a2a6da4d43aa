"""Decides which projected sentences are fit to train on."""

from glotforge.spans import Projection
from glotforge.util.errors import ConfigError

LOW_CONFIDENCE = "low_confidence"
METHODS_WITH_CONFIDENCE = ("fused",)


def require_confidences(method: str, min_confidence: float | None) -> None:
    """Refuse a filter that would let everything through."""
    if min_confidence and method not in METHODS_WITH_CONFIDENCE:
        raise ConfigError(
            f"The method {method} gives no confidence to filter by. "
            f"Use {' or '.join(METHODS_WITH_CONFIDENCE)}, or set no least confidence."
        )


def doubted(projection: Projection, min_confidence: float | None) -> list[int]:
    """The indexes of the spans whose confidence is too low."""
    return [n for n, confidence in enumerate(projection.confidences) if confidence < (min_confidence or 0)]


def drop_reason(projection: Projection, min_confidence: float | None) -> str | None:
    """Why a sentence must stay out of training. Dropping only a span would teach that it is no entity."""
    return projection.problem or (LOW_CONFIDENCE if doubted(projection, min_confidence) else None)
