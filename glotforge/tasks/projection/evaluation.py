"""How often a translator keeps markers, and what they cost its translation."""

from collections.abc import Iterator, Sequence

import numpy as np
from sacrebleu.metrics import CHRF

from glotforge.config.projection import MarkerKind
from glotforge.spans import LabelledSentence
from glotforge.stats.bootstrap import SEED, Interval, percentile_interval, resampled_sums
from glotforge.tasks.projection.easyproject import layers
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.markers import mark, unmark
from glotforge.text.words import Words
from glotforge.translation.translator import Translator


def marker_scores(
    sentences: Sequence[LabelledSentence], kind: MarkerKind, translator: Translator, lang_pair: LanguagePair
) -> Iterator[tuple[str, float, Interval | None]]:
    """Each metric, its value and its 95% interval, for markers round the sentences' outermost spans.

    `chrf` compares the marked sentences' translations, markers removed, with the plain sentences'.
    """
    sources = [Words.of_tokens(sentence.tokens) for sentence in sentences]
    outermost = [layers([(span.start, span.end) for span in sentence.spans])[0] for sentence in sentences]
    marked = [mark(source, ranges, kind) for source, ranges in zip(sources, outermost, strict=True)]
    translations = translator.translate(marked, lang_pair.direction, check=False)
    read = [unmark(found.text, kind, lang_pair.target) for found in translations]
    plain = lang_pair.translator.translate([s.text for s in sources], check=False)
    sent, returned = np.array(list(map(len, outermost))), np.array([len(found) for _, found in read])
    yield "pairs_kept", *_share(np.minimum(returned, sent), sent)
    yield "sentences_whole", *_share(returned == sent, np.ones_like(sent))
    yield (
        "chrf",
        CHRF().corpus_score([words.text for words, _ in read], [[t.text for t in plain]]).score,
        None,
    )


def _share(parts: np.ndarray, wholes: np.ndarray) -> tuple[float, Interval]:
    counts = np.stack([parts, wholes], axis=1).astype(float)
    sums = resampled_sums(counts, len(counts), np.random.default_rng(SEED))
    return float(parts.sum() / wholes.sum()), percentile_interval(sums[:, 0] / sums[:, 1])
