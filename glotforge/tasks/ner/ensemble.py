"""Joins the spans of taggers that go wrong in different ways."""

from collections import defaultdict

from glotforge.spans import LabelledSentence, Span
from glotforge.spans.entities import Tagged

# A span that only one tagger found must be more likely right than wrong.
MIN_SUPPORT = 0.5


def ensemble(direct: Tagged, through_english: Tagged) -> Tagged:
    """Each span's support is the sum of its confidences. Of spans that overlap, the best supported stays."""
    if through_english.problem and not through_english.sentence.spans:
        return direct
    support: dict[Span, float] = defaultdict(float)
    for tagged in (direct, through_english):
        for number, span in enumerate(tagged.sentence.spans):
            support[span] += tagged.confidences[number] if tagged.confidences else 1.0
    kept: list[Span] = []
    for span in sorted(support, key=lambda span: (-support[span], span)):
        is_agreed = span in direct.sentence.spans and span in through_english.sentence.spans
        is_clear = all(span.end <= other.start or other.end <= span.start for other in kept)
        if is_clear and (is_agreed or support[span] >= MIN_SUPPORT):
            kept.append(span)
    kept.sort()
    confidences = tuple(round(support[span] / 2, 3) for span in kept)
    return Tagged(LabelledSentence(direct.sentence.tokens, tuple(kept)), confidences, direct.problem)
