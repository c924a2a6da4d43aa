"""Tags a sentence by way of English: translate it, tag the translation, and project the spans back."""

from collections.abc import Callable, Sequence

from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.text.words import Words
from glotforge.util.progress import tracked

Sentences = Sequence[Sequence[str]]
Predict = Callable[[Sentences], list[Tagged]]
TRANSLATED_AT_ONCE = 256


def translated_and_tagged(lang_pair: LanguagePair, predict: Predict, sentences: Sentences) -> list[Tagged]:
    """The entities of each sentence's machine translation."""
    translator, direction = lang_pair.models.translator, lang_pair.direction
    texts = [Words.of_tokens(tokens, lang_pair.source).text for tokens in sentences]
    chunks = tracked(f"translating from {lang_pair.source.code}", texts, TRANSLATED_AT_ONCE)
    translations = [translation for chunk in chunks for translation in translator.translate(chunk, direction)]
    tagged = predict(
        [Words.of_text(translation.text, lang_pair.target).tokens for translation in translations]
    )
    return [
        Tagged(found.sentence, problem=f"translation_{translation.problem}") if translation.problem else found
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
