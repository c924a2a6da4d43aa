"""Fits the weights of `fused` on Europarl's first 200 sentences, and prints them beside those in the code.

One set is fitted to three languages and two encoders at once, so that it leans on none of them.

python benchmarks/projection_weights.py --data-dir DIR
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from glotforge.catalogue import open_workspace
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.tasks.projection import EUROPARL_TUNING_SENTENCES
from glotforge.tasks.projection.evidence import WEIGHTS, features_of
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.links import Links
from glotforge.tasks.projection.pairs import Pair
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import ModelCache

PENALTY = 0.05
# Gold spans are not paired up. A span's partner is the one that gets most of its links, if that is this much.
PARTNER_SHARE = 0.25

Example = tuple[np.ndarray, int]
"""The features of each range and, last, of no place; and the row that is right."""


def examples_of(
    source: LabelledSentence, gold: LabelledSentence, links: Links, alone: dict[str, str]
) -> Iterator[Example]:
    pair = Pair.of(source, gold.tokens)
    for span in source.spans:
        phrase = pair.source.phrase(span.start, span.end)
        ranges, features = features_of(
            pair, (span.start, span.end), links, [phrase, alone.get(phrase, phrase)]
        )
        rows = np.pad(np.stack([features[name] for name in WEIGHTS], axis=1), ((0, 1), (0, 0)))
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


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """The weights of greatest likelihood, under an L2 penalty."""
    rows = np.vstack([own for own, _ in examples])
    sizes = [len(own) for own, _ in examples]
    firsts = np.cumsum([0, *sizes[:-1]])
    right = rows[firsts + [row for _, row in examples]].sum(axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        totals = np.logaddexp.reduceat(scores, firsts)
        expected = np.exp(scores - np.repeat(totals, sizes)) @ rows
        return (
            totals.sum() - right @ weights + PENALTY * weights @ weights,
            expected - right + 2 * PENALTY * weights,
        )

    return dict(
        zip(WEIGHTS, minimize(loss, np.zeros(len(WEIGHTS)), jac=True, method="L-BFGS-B").x, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    data_dir = parser.parse_args().data_dir
    europarl = {
        code: read_conll(data_dir / f"projection/europarl/{code}.conll")[:EUROPARL_TUNING_SENTENCES]
        for code in ("en", "de", "es", "it")
    }
    examples: list[Example] = []
    for profile in ("cpu", "sample"):
        with tempfile.TemporaryDirectory() as folder:
            models = ModelCache(open_workspace(create_workspace(folder, profile, data_dir)))
            for code in ("de", "es", "it"):
                lang_pair = LanguagePair.of(models, code)
                both = [both for both in zip(europarl["en"], europarl[code], strict=True) if both[0].spans]
                pairs = [Pair.of(source, gold.tokens) for source, gold in both]
                alone = lang_pair.translations_of_spans(pairs) if lang_pair.is_covered else {}
                for (source, gold), links in zip(both, lang_pair.aligner.links(pairs), strict=True):
                    examples += examples_of(source, gold, links, alone)
    print(f"| Feature | Fitted to {len(examples)} spans | In the code |\n|---|---:|---:|")
    for name, weight in fit(examples).items():
        print(f"| {name} | {weight:.1f} | {WEIGHTS[name]} |")


if __name__ == "__main__":
    main()
