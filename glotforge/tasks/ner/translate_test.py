"""Translate-test: tags a translation into English and projects the spans back, alone or in an ensemble."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from glotforge.models.chunking import chunk_size
from glotforge.spans import LabelledSentence, Span
from glotforge.spans.entities import Tagged
from glotforge.tasks.projection.projector import Projector
from glotforge.text.words import Words
from glotforge.translation.protocol import AnyTranslator
from glotforge.util.progress import tracked

Sentences = Sequence[Sequence[str]]
Predict = Callable[[Sentences], list[Tagged]]
TRANSLATED_AT_ONCE = 256


def translated_and_tagged(translator: AnyTranslator, predict: Predict, sentences: Sentences) -> list[Tagged]:
    """The entities of each sentence's translation."""
    texts = [Words.of_tokens(tokens, translator.source).text for tokens in sentences]
    chunks = tracked(f"translating from {translator.source.code}", texts, chunk_size(TRANSLATED_AT_ONCE))
    translations = [translation for chunk in chunks for translation in translator.translate(chunk)]
    tagged = predict([translation.words(translator.target).tokens for translation in translations])
    return [
        replace(found, problem=f"translation_{translation.problem}") if translation.problem else found
        for translation, found in zip(translations, tagged, strict=True)
    ]


def projected_back(projector: Projector, english: Sequence[Tagged], sentences: Sentences) -> list[Tagged]:
    """English entities on the sentences' own tokens. A span's confidence is the product of both steps'."""
    projections = projector.project([found.sentence for found in english], sentences)
    results = []
    for found, projection, tokens in zip(english, projections, sentences, strict=True):
        confidences = tuple(
            round(_at(found.confidences, origin) * _at(projection.confidences, number), 3)
            for number, origin in enumerate(projection.origins)
        )
        sentence = LabelledSentence(tuple(tokens), projection.sentence.spans)
        results.append(Tagged(sentence, confidences, found.problem or projection.problem))
    return results


def _at(confidences: Sequence[float], number: int) -> float:
    return confidences[number] if confidences else 1.0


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
