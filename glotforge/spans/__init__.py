"""Sentences with labelled spans, and their BIO tags."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

# The prefixes of a span's last token and of a span of one token.
_ENDINGS = {"bioes": ("E", "S"), "bilou": ("L", "U")}


@dataclass(frozen=True, order=True)
class Span:
    """Tokens `start` up to but not including `end`, with a label such as PER."""

    start: int
    end: int
    label: str


@dataclass(frozen=True)
class LabelledSentence:
    """A tokenised sentence and its spans."""

    tokens: tuple[str, ...]
    spans: tuple[Span, ...] = ()

    @classmethod
    def from_tags(cls, tokens: Sequence[str], tags: Sequence[str]) -> "LabelledSentence":
        """Read BIO, IOB1 or BIOES tags. A stray I- opens a span, as in conlleval."""
        spans: list[Span] = []
        is_open = False
        for position, (_, tag) in enumerate(zip(tokens, tags, strict=True)):
            prefix, _, label = tag.partition("-")
            if is_open and prefix in ("I", "E") and spans[-1].label == label:
                spans[-1] = Span(spans[-1].start, position + 1, label)
            elif prefix != "O":
                spans.append(Span(position, position + 1, label))
            is_open = prefix in ("B", "I")
        return cls(tuple(tokens), tuple(spans))

    @property
    def tags(self) -> list[str]:
        """One BIO tag a token."""
        return tags_in("bio", self.spans, len(self.tokens))


def tags_in(scheme: str, spans: Sequence[Span], length: int) -> list[str]:
    """A tag for each token. The spans do not overlap, and for IOB1 are in order."""
    tags = ["O"] * length
    for before, span in pairwise([Span(-1, -1, ""), *spans]):
        prefixes = ["B", *["I"] * (span.end - span.start - 1)]
        if scheme == "iob1" and (before.end, before.label) != (span.start, span.label):
            prefixes[0] = "I"
        if scheme in _ENDINGS:
            prefixes[-1] = _ENDINGS[scheme][len(prefixes) == 1]
        tags[span.start : span.end] = [f"{prefix}-{span.label}" for prefix in prefixes]
    return tags


@dataclass(frozen=True)
class Projection:
    """A target sentence and its spans. With a `problem`, spans are missing and it must not be trained on.

    `origins` and `confidences` run beside `sentence.spans`: the index of each one's source span, and how
    likely it is to be right, from 0 to 1, where the method says. `text` is the target as it was written, or
    its given tokens joined. Comparisons leave these three out.
    """

    sentence: LabelledSentence
    problem: str | None = None
    origins: tuple[int, ...] = field(default=(), compare=False)
    confidences: tuple[float, ...] = field(default=(), compare=False)
    text: str = field(default="", compare=False)
