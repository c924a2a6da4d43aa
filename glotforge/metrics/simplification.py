"""SARI (Xu et al. 2016), computed as EASSE computes it, and BLEU through sacreBLEU."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from glotforge.errors import InputError

LONGEST_NGRAM = 4
# Scripts written without spaces, and their punctuation, are scored one character at a time.
UNSPACED_CHARACTER = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\u3001-\u303f\u30fb\u30fc\uff01-\uff65]\p{Mark}*"
)

Ngrams = Counter[tuple[str, ...]]
tokenize_13a = Tokenizer13a()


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


def simplification_scores(
    sources: Sequence[str], predicted: Sequence[str], references: Sequence[Sequence[str]]
) -> SimplificationScores:
    """Score a corpus. `references[i]` holds the simplifications of `sources[i]`, one or more."""
    if not (len(sources) == len(predicted) == len(references) > 0 and all(references)):
        raise InputError(
            f"There are {len(sources)} sources, {len(predicted)} predictions and references for "
            f"{sum(map(bool, references))}. Give every source one prediction and at least one reference."
        )
    counts = np.sum(list(map(_operation_counts, sources, predicted, references)), axis=0)
    right, made, wanted = np.moveaxis(counts, -1, 0)
    add, keep, delete = (100 * 2 * right / np.maximum(made + wanted, 1)).mean(axis=0).tolist()
    bleu, signature = _bleu(predicted, references)
    return SimplificationScores((add + keep + delete) / 3, add, keep, delete, bleu, len(sources), signature)


def _operation_counts(source: str, prediction: str, references: Sequence[str]) -> list[list[list[int]]]:
    """For each n-gram length and each of add, keep and delete: the n-grams right, made and wanted."""
    source_tokens, predicted_tokens, *reference_tokens = (
        tokenize_13a(_spaced(text.lower())).split() for text in (source, prediction, *references)
    )
    counts = []
    for n in range(1, LONGEST_NGRAM + 1):
        # References are pooled, so the source and the prediction count once for each of them.
        before = _ngrams([source_tokens] * len(references), n)
        after = _ngrams([predicted_tokens] * len(references), n)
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


def _ngrams(sentences: Sequence[Sequence[str]], n: int) -> Ngrams:
    return Counter(
        tuple(tokens[start : start + n]) for tokens in sentences for start in range(len(tokens) - n + 1)
    )


def _bleu(predicted: Sequence[str], references: Sequence[Sequence[str]]) -> tuple[float, str]:
    # sacreBLEU takes one stream for each reference, with None where a sentence has fewer.
    streams: list[list] = [
        [_spaced(texts[index]) if index < len(texts) else None for texts in references]
        for index in range(max(map(len, references)))
    ]
    metric = BLEU(force=True)  # Published outputs are often tokenised, which it would warn of.
    score = metric.corpus_score([_spaced(text) for text in predicted], streams).score
    return min(score, 100.0), str(metric.get_signature())


def _spaced(text: str) -> str:
    return UNSPACED_CHARACTER.sub(r" \g<0> ", text)
