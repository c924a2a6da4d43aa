"""Fits the weights of `fused`, and prints them beside those in the code.

One set is fitted to all of these, so that it leans on none: Europarl's first 200 sentences in three languages
with two encoders, and 200 from the start of CoNLL-2003's translations into three African languages. Targets
without their span, and other sentences' targets, teach it when to give up.

python benchmarks/projection_weights.py --data-dir DIR
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from projection_translated import TUNING, translated
from scipy.optimize import linear_sum_assignment, minimize

from glotforge.catalogue import open_workspace
from glotforge.spans import LabelledSentence, Span
from glotforge.spans.conll import read_conll
from glotforge.tasks.projection import EUROPARL_TUNING_SENTENCES
from glotforge.tasks.projection.evidence import WEIGHTS, features_of
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.links import Encoded, Links
from glotforge.tasks.projection.pairs import Pair, TokenRange
from glotforge.tasks.projection.spelling import similarity
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import ModelCache

PENALTY = 0.05
# Gold spans are not paired up. A span's partner is the one that gets most of its links, if that is this much.
PARTNER_SHARE = 0.25
SAME_LABEL = 10
ABSENT_WEIGHT, UNRELATED_WEIGHT = 0.25, 0.01

Example = tuple[np.ndarray, int]
"""The features of each range and, last, of no place; and the row that is right."""


class Row(NamedTuple):
    source: LabelledSentence
    gold: LabelledSentence
    source_vectors: Encoded
    target_vectors: Encoded


def examples_of(source: LabelledSentence, gold: LabelledSentence, links: Links) -> Iterator[Example]:
    pair = Pair.of(source, gold.tokens)
    for span in source.spans:
        ranges, rows = _rows(pair, span, links)
        sent = links.sent[span.start : span.end].mean(axis=0)
        shares = {other: sent[other.start : other.end].sum() for other in gold.spans}
        partners = [other for other in shares if shares[other] > PARTNER_SHARE]
        # A name that became an adjective of another type has no place; other changes of type are overlooked.
        partners = [
            o for o in partners if o.label == span.label or not pair.target.phrase(o.start, o.end).islower()
        ]
        if not partners:
            yield rows, len(ranges)
        elif (place := ((best := max(partners, key=shares.__getitem__)).start, best.end)) in ranges:
            yield rows, ranges.index(place)


def silver_examples_of(source: LabelledSentence, silver: LabelledSentence, links: Links) -> Iterator[Example]:
    """T-Projection placed every span, so those of one label are paired by links and spelling."""
    pair = Pair.of(source, silver.tokens)
    if sorted(span.label for span in source.spans) != sorted(span.label for span in silver.spans):
        return
    closeness = [
        [
            (span.label == other.label) * SAME_LABEL
            + links.sent[span.start : span.end, other.start : other.end].sum(axis=1).mean()
            + similarity(pair.source.phrase(span.start, span.end), pair.target.phrase(other.start, other.end))
            for other in silver.spans
        ]
        for span in source.spans
    ]
    for span, partner in zip(source.spans, linear_sum_assignment(closeness, maximize=True)[1], strict=True):
        ranges, rows = _rows(pair, span, links)
        if (place := (silver.spans[partner].start, silver.spans[partner].end)) in ranges:
            yield rows, ranges.index(place)


def _rows(pair: Pair, span: Span, links: Links) -> tuple[list[TokenRange], np.ndarray]:
    phrase = pair.source.phrase(span.start, span.end)
    ranges, features = features_of(pair, (span.start, span.end), links, [phrase])
    return ranges, np.pad(np.stack([features[name] for name in WEIGHTS], axis=1), ((0, 1), (0, 0)))


def absent_examples(rows: Sequence[Row]) -> Iterator[Example]:
    """Sentences of one span, with that span's words and vectors taken out of the target."""
    for source, gold, source_vectors, target_vectors in rows:
        if len(source.spans) == len(gold.spans) == 1:
            words = np.split(target_vectors.vectors, target_vectors.starts[1:])
            tokens, cut = list(gold.tokens), slice(gold.spans[0].start, gold.spans[0].end)
            del words[cut], tokens[cut]
            if len(tokens) > 2:
                left = Encoded(np.concatenate(words), np.cumsum([0, *map(len, words[:-1])]))
                yield _nowhere(source, tokens, Links.between(source_vectors, left))


def unrelated_examples(rows: Sequence[Row]) -> Iterator[Example]:
    """First spans, against the target of a later sentence that lacks them."""
    for own, other in zip(rows[::2], rows[17::2], strict=False):
        if own.source.tokens[own.source.spans[0].start] not in other.source.tokens:
            yield _nowhere(
                own.source, other.gold.tokens, Links.between(own.source_vectors, other.target_vectors)
            )


def _nowhere(source: LabelledSentence, target: Sequence[str], links: Links) -> Example:
    ranges, rows = _rows(Pair.of(source, target), source.spans[0], links)
    return rows, len(ranges)


def weighted_examples(rows: Sequence[Row], *, is_silver: bool) -> list[tuple[Example, float]]:
    """All that one language's sentences teach, and how much each example counts."""
    read = silver_examples_of if is_silver else examples_of
    real = [one for source, gold, *vectors in rows for one in read(source, gold, Links.between(*vectors))]
    kinds = [
        (real, 1.0),
        (absent_examples(rows), ABSENT_WEIGHT),
        (unrelated_examples(rows), UNRELATED_WEIGHT),
    ]
    return [(example, weight) for examples, weight in kinds for example in examples]


def fit(examples: Sequence[tuple[Example, float]]) -> dict[str, float]:
    """The weights of greatest likelihood, under an L2 penalty."""
    rows = np.vstack([own for (own, _), _ in examples])
    sizes = [len(own) for (own, _), _ in examples]
    counts = np.array([count for _, count in examples])
    firsts = np.cumsum([0, *sizes[:-1]])
    right = counts @ rows[firsts + [row for (_, row), _ in examples]]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        totals = np.logaddexp.reduceat(scores, firsts)
        expected = (np.exp(scores - np.repeat(totals, sizes)) * np.repeat(counts, sizes)) @ rows
        return (
            counts @ totals - right @ weights + PENALTY * weights @ weights,
            expected - right + 2 * PENALTY * weights,
        )

    return dict(zip(WEIGHTS, minimize(loss, np.zeros(len(WEIGHTS)), jac=True).x, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    data_dir = parser.parse_args().data_dir
    english, *others = (
        read_conll(data_dir / f"projection/europarl/{code}.conll")[:EUROPARL_TUNING_SENTENCES]
        for code in ("en", "de", "es", "it")
    )
    europarl = [(list(zip(english, gold, strict=True)), False) for gold in others]
    african = [(translated(data_dir, language, TUNING, 200), True) for language in ("zul", "hau", "yor")]
    examples = []
    for profile, sets in {"cpu": europarl + african, "sample": europarl}.items():
        with tempfile.TemporaryDirectory() as folder:
            models = ModelCache(open_workspace(create_workspace(folder, profile, data_dir)))
            encode = LanguagePair.of(models, "de").aligner.encode
            for sentences, is_silver in sets:
                sides = list(zip(*(both for both in sentences if both[0].spans), strict=True))
                vectors = [encode([sentence.tokens for sentence in side]) for side in sides]
                examples += weighted_examples(list(map(Row, *sides, *vectors)), is_silver=is_silver)
    print(f"| Feature | Fitted to {len(examples)} examples | In the code |\n|---|---:|---:|")
    for name, weight in fit(examples).items():
        print(f"| {name} | {weight:.1f} | {WEIGHTS[name]} |")


if __name__ == "__main__":
    main()
