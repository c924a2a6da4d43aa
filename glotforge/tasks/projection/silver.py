"""Decides which projected sentences are fit to train on."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from glotforge.languages import Language
from glotforge.spans import LabelledSentence, Projection
from glotforge.util.errors import ConfigError
from glotforge.util.iteration import chunks
from glotforge.util.progress import progress

if TYPE_CHECKING:
    from glotforge.tasks.projection.projector import Projector

LOW_CONFIDENCE = "low_confidence"
METHODS_WITH_CONFIDENCE = ("fused",)
PROJECTED_AT_ONCE = 128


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


def unfitness(projection: Projection, min_confidence: float | None) -> str | None:
    """Why a sentence must stay out of training. Dropping only a span would teach that it is no entity."""
    return projection.problem or (LOW_CONFIDENCE if doubted(projection, min_confidence) else None)


def project_all(
    projector: "Projector",
    sentences: Sequence[LabelledSentence],
    source: Language,
    target: Language,
    onto: Sequence[Sequence[str]] | None = None,
) -> Iterator[Projection]:
    """One projection a sentence, with a progress bar."""
    with progress(f"projecting into {target.code} with {projector.method}", len(sentences)) as advance:
        for numbers in chunks(range(len(sentences)), PROJECTED_AT_ONCE):
            given = None if onto is None else [onto[n] for n in numbers]
            yield from projector.project([sentences[n] for n in numbers], source, target, given)
            advance(len(numbers))
