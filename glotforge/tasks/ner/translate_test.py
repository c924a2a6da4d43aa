"""Tags a sentence by way of English: translate it, tag the translation, and project the spans back."""

from collections.abc import Callable, Sequence

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.languages import Language
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.silver import project_all
from glotforge.text.words import Words
from glotforge.util.iteration import chunks
from glotforge.util.progress import progress
from glotforge.workspace.model_cache import ModelCache

Sentences = Sequence[Sequence[str]]
Predict = Callable[[Sentences], list[Tagged]]
TRANSLATED_AT_ONCE = 256


def tagged_in_english(
    models: ModelCache,
    predict: Predict,
    sentences: Sentences,
    language: Language,
    english: Sentences | None = None,
) -> list[Tagged]:
    """The entities of each sentence's translation: the one in `english`, or else the translator's."""
    if english is not None:
        return predict(english)
    source = models.workspace.language(SOURCE_LANGUAGE)
    direction = models.translator.files.direction(language, source)
    translations = []
    with progress(f"translating from {language.code}", len(sentences)) as advance:
        for chunk in chunks(sentences, TRANSLATED_AT_ONCE):
            texts = [Words.of_tokens(tokens, language).text for tokens in chunk]
            translations += models.translator.translate(texts, direction)
            advance(len(chunk))
    tagged = predict([Words.of_text(translation.text, source).tokens for translation in translations])
    return [
        Tagged(found.sentence, problem=f"translation_{translation.problem}") if translation.problem else found
        for translation, found in zip(translations, tagged, strict=True)
    ]


def projected_back(
    projector: Projector,
    english: Sequence[Tagged],
    sentences: Sentences,
    source: Language,
    language: Language,
) -> list[Tagged]:
    """English entities on the sentences' own tokens. A span's confidence is the product of both steps'."""
    projections = list(
        project_all(projector, [found.sentence for found in english], source, language, sentences)
    )
    results = []
    for found, projection, tokens in zip(english, projections, sentences, strict=True):
        spans = projection.sentence.spans
        confidences = (
            round(_at(found.confidences, origin) * _at(projection.confidences, number), 3)
            for number, origin in enumerate(projection.origins)
        )
        problem = found.problem or projection.problem
        results.append(Tagged(LabelledSentence(tuple(tokens), spans), tuple(confidences), problem))
    return results


def _at(confidences: Sequence[float], number: int) -> float:
    return confidences[number] if confidences else 1.0
