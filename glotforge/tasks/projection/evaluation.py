"""How often a translator keeps markers, and what they cost its translation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sacrebleu.metrics import CHRF

from glotforge.config.projection import MarkerKind
from glotforge.spans import LabelledSentence
from glotforge.stats.bootstrap import SEED, Interval, percentile_interval, resampled_sums
from glotforge.tasks.projection.easyproject import layers
from glotforge.tasks.projection.markers import mark, unmark
from glotforge.tasks.projection.route import LanguagePair
from glotforge.text.words import Words
from glotforge.translation.translator import Translator


class Share(NamedTuple):
    """From 0 to 1, with a 95% interval that resamples sentences."""

    value: float
    interval: Interval


class MarkerScores(NamedTuple):
    """`chrf` compares the marked sentences' translations, markers removed, with the plain sentences'."""

    pairs_kept: Share
    sentences_whole: Share
    chrf: float


def marker_scores(
    sentences: Sequence[LabelledSentence], kind: MarkerKind, translator: Translator, route: LanguagePair
) -> MarkerScores:
    """Translate sentences that have spans, with markers round the outermost, and count what comes back."""
    sources = [Words.of_tokens(sentence.tokens) for sentence in sentences]
    outermost = [layers([(span.start, span.end) for span in sentence.spans])[0] for sentence in sentences]
    marked = [mark(source, stretches, kind) for source, stretches in zip(sources, outermost, strict=True)]
    translations = translator.translate(marked, route.direction, check=False)
    read = [unmark(found.text, kind, route.target) for found in translations]
    plain = route.models.translator.translate([s.text for s in sources], route.direction, check=False)
    sent = np.array([len(stretches) for stretches in outermost])
    returned = np.array([len(found) for _, found in read])
    return MarkerScores(
        _share(np.minimum(returned, sent), sent),
        _share(returned == sent, np.ones_like(sent)),
        CHRF().corpus_score([words.text for words, _ in read], [[found.text for found in plain]]).score,
    )


def _share(parts: np.ndarray, wholes: np.ndarray) -> Share:
    counts = np.stack([parts, wholes], axis=1).astype(float)
    sums = resampled_sums(counts, len(counts), np.random.default_rng(SEED))
    return Share(float(parts.sum() / wholes.sum()), percentile_interval(sums[:, 0] / sums[:, 1]))
