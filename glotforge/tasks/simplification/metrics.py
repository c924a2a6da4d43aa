"""SARI (Xu et al. 2016), computed as EASSE computes it, and BLEU through sacreBLEU."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex

from glotforge.stats.bootstrap import SEED, Floats, Interval, percentile_interval, resampled_sums
from glotforge.text.normalising import visible_line
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest

VERSION = 1  # In the signature. Raise it with any change to how a score is computed.
LONGEST_NGRAM = 4
# Scripts written without spaces, and their punctuation, are scored one character at a time.
UNSPACED_CHARACTER = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\u3001-\u303f\u30fb\u30fc]\p{Mark}*"
)

Ngrams = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class SimplificationScores:
    """Scores from 0 to 100. `sari` is the mean of `add`, `keep` and `delete`."""

    sari: float
    add: float
    keep: float
    delete: float
    bleu: float
    count: int
    bleu_signature: str
    sari_interval: Interval
    bleu_interval: Interval


def simplification_scores(
    sources: Sequence[str], predicted: Sequence[str], references: Sequence[Sequence[str]]
) -> SimplificationScores:
    """Score a corpus. `references[i]` holds the simplifications of `sources[i]`, one or more."""
    if not (len(sources) == len(predicted) == len(references) > 0 and all(references)):
        raise InputError(
            f"There are {len(sources)} sources, {len(predicted)} predictions and references for "
            f"{sum(map(bool, references))}. Give every source one prediction and at least one reference."
        )
    counts = sari_counts(sources, predicted, references)
    add, keep, delete = _operation_scores(counts.sum(axis=0))[0].tolist()
    bleu, signature = _bleu(predicted, references)
    return SimplificationScores(
        (add + keep + delete) / 3,
        add,
        keep,
        delete,
        bleu,
        len(sources),
        signature,
        percentile_interval(sari_of_sums(_resampled(counts))),
        percentile_interval(bleu_of_sums(_resampled(bleu_counts(predicted, references)))),
    )


def sari(sources: Sequence[str], predicted: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """SARI alone, which is quicker."""
    return float(sari_of_sums(sari_counts(sources, predicted, references).sum(axis=0))[0])


def sari_counts(
    sources: Sequence[str], predicted: Sequence[str], references: Sequence[Sequence[str]]
) -> Floats:
    """A row for each sentence."""
    counts = np.array(list(map(_operation_counts, sources, predicted, references)), dtype=float)
    return counts.reshape(len(counts), -1)


def sari_of_sums(sums: Floats) -> Floats:
    """For each row of summed `sari_counts`."""
    return _operation_scores(sums).mean(axis=-1)


def signature(sources: Sequence[str], references: Sequence[Sequence[str]]) -> str:
    """Identifies the test set, whatever its order. Only scores that share it are comparable."""
    pairs = zip(map(_spaced, sources), (sorted(map(_spaced, texts)) for texts in references), strict=True)
    return f"sentences:{len(sources)}|gold:{digest(sorted(pairs))[:12]}|norm:nfkc|version:{VERSION}"


def scored_tokens(text: str) -> list[str]:
    """The tokens that SARI counts."""
    return _tokenizer_13a()(_spaced(text).lower()).split()


@cache
def _tokenizer_13a() -> Callable[[str], str]:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()


def _operation_scores(counts: Floats) -> Floats:
    """F1 of add, keep and delete, each the mean over n-gram lengths."""
    right, made, wanted = np.moveaxis(counts.reshape(-1, LONGEST_NGRAM, 3, 3), -1, 0)
    return (100 * 2 * right / np.maximum(made + wanted, 1)).mean(axis=-2)


def _resampled(by_sentence: Floats) -> Floats:
    return resampled_sums(by_sentence, len(by_sentence), np.random.default_rng(SEED))


def _operation_counts(source: str, prediction: str, references: Sequence[str]) -> list[list[list[int]]]:
    """For each n-gram length and each of add, keep and delete: the n-grams right, made and wanted."""
    source_tokens, predicted_tokens, *reference_tokens = map(scored_tokens, (source, prediction, *references))
    counts = []
    for n in range(1, LONGEST_NGRAM + 1):
        # References are pooled, so the source and the prediction count once for each of them.
        before = _ngrams([source_tokens], n, len(references))
        after = _ngrams([predicted_tokens], n, len(references))
        ideal = _ngrams(reference_tokens, n)
        operations = [
            (Counter(after.keys() - before.keys()), Counter(ideal.keys() - before.keys())),
            (before & after, before & ideal),
            (before - after, before - ideal),
        ]
        counts.append(
            [[(made & wanted).total(), made.total(), wanted.total()] for made, wanted in operations]
        )
    return counts


def _ngrams(sentences: Sequence[Sequence[str]], n: int, times: int = 1) -> Ngrams:
    shifted = ([tokens[start:] for start in range(n)] for tokens in sentences)
    return Counter([ngram for columns in shifted for ngram in zip(*columns, strict=False)] * times)


def _bleu(predicted: Sequence[str], references: Sequence[Sequence[str]]) -> tuple[float, str]:
    from sacrebleu.metrics.bleu import BLEU

    # sacreBLEU takes one stream for each reference, with None where a sentence has fewer.
    streams: list[list] = [
        [_spaced(texts[index]) if index < len(texts) else None for texts in references]
        for index in range(max(map(len, references)))
    ]
    metric = BLEU(force=True)  # Published outputs are often tokenised, which it would warn of.
    score = metric.corpus_score([_spaced(text) for text in predicted], streams).score
    return min(score, 100.0), str(metric.get_signature())


def bleu_counts(predicted: Sequence[str], references: Sequence[Sequence[str]]) -> Floats:
    """A row for each sentence."""
    from sacrebleu.metrics.bleu import BLEU

    metric = BLEU(force=True, effective_order=True)  # Only the counts are used; this stops a warning.
    scores = (
        metric.sentence_score(_spaced(text), [_spaced(reference) for reference in texts])
        for text, texts in zip(predicted, references, strict=True)
    )
    return np.array([[*one.counts, *one.totals, one.sys_len, one.ref_len] for one in scores], dtype=float)


def bleu_of_sums(rows: Floats) -> Floats:
    """For each row of summed `bleu_counts`."""
    from sacrebleu.metrics.bleu import BLEU

    estimates = [
        BLEU.compute_bleu(sums[:LONGEST_NGRAM], sums[LONGEST_NGRAM:-2], sums[-2], sums[-1], "exp").score
        for sums in rows.astype(int).tolist()
    ]
    return np.minimum(estimates, 100.0)


def _spaced(text: str) -> str:
    # SentencePiece models can write only NFKC: "10?" where the reference has those characters in full width.
    return UNSPACED_CHARACTER.sub(r" \g<0> ", unicodedata.normalize("NFKC", visible_line(text)))
