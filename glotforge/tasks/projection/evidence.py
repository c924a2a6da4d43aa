"""What alignment and spelling say about each range of the target as the place of a span."""

from collections.abc import Collection

import numpy as np

from glotforge.tasks.projection.candidates import is_word, plausible_bounds
from glotforge.tasks.projection.links import Links
from glotforge.tasks.projection.pairs import Pair, TokenRange
from glotforge.tasks.projection.spelling import similarities

# Log-odds against the span's having no place at all. benchmarks/projection_weights.py fits them.
WEIGHTS = {
    "found": -5.8,
    "received": 2.8,
    "unexplained": -0.9,
    "linked": 1.2,
    "edges": 1.7,
    "meaning": 6.5,
    "spelling": 1.7,
    "length": -1.7,
    "punctuation": -2.0,
    "small_lead": -1.5,
    "lost_capitals": -7.4,
}
RANGES_WEIGHED = 150
CHANCE_SPELLING = 0.6  # Unrelated short words often come this close.
LENGTH_SLACK = 5  # Characters. An abbreviation may be written out.

Features = dict[str, np.ndarray]


def features_of(
    pair: Pair, span: TokenRange, links: Links, phrases: Collection[str]
) -> tuple[list[TokenRange], Features]:
    """The best linked ranges, and each feature's value for them. `phrases` are spellings to look for."""
    start, end = span
    starts, ends = plausible_bounds(pair.source, span, pair.target)
    linked = links.mutual[start:end].max(axis=0)
    features = {
        "received": _sums(links.sent[start:end].sum(axis=0), starts, ends),
        "unexplained": _sums(1 - links.drawn[start:end].sum(axis=0), starts, ends),
        "linked": _sums(links.gains(start, end), starts, ends),
        "edges": linked[starts] + linked[ends - 1],
    }
    rough = features["received"] - features["unexplained"] / 2 + features["edges"] / 2
    kept = np.argsort(-rough, kind="stable")[:RANGES_WEIGHED]
    starts, ends = starts[kept], ends[kept]
    ranges = list(zip(starts.tolist(), ends.tolist(), strict=True))
    spelling = similarities(phrases, pair.target, ranges)
    return ranges, {
        "found": np.ones(len(kept)),
        **{name: values[kept] for name, values in features.items()},
        "meaning": links.cosines(start, end, starts, ends),
        "spelling": np.maximum(spelling - CHANCE_SPELLING, 0) / (1 - CHANCE_SPELLING),
        **_shape(pair, span, starts, ends),
    }


def scores_of(features: Features) -> np.ndarray:
    """The weighted sum for each range."""
    return np.sum([WEIGHTS[name] * values for name, values in features.items()], axis=0)


def _shape(pair: Pair, span: TokenRange, starts: np.ndarray, ends: np.ndarray) -> Features:
    """Length, punctuation and letter case. In a script without case, the last two features are zero."""
    words, tokens = pair.source.tokens[span[0] : span[1]], pair.target.tokens
    marks = np.array([not is_word(token) for token in tokens])
    lower_case = np.array([token.islower() for token in tokens])
    has_capital = np.array([token != token.lower() for token in tokens])
    capitals = _sums(has_capital, starts, ends)
    lengths = _sums(np.array(list(map(len, tokens))), starts, ends)
    # Scripts differ in how many characters they take, so lengths count as shares of their sentence.
    expected = sum(map(len, words)) * len(pair.target.text) / max(len(pair.source.text), 1)
    extra_marks = np.maximum(_sums(marks, starts, ends) - sum(not is_word(word) for word in words), 0)
    is_capitalised = words[0][:1].isupper()
    # Belgium may become an adjective, belgischen, which is no longer a name. That counts against every place.
    best_is_lower_case = ends[0] - starts[0] == 1 and lower_case[starts[0]]
    has_lost_capitals = span in pair.names and is_capitalised and has_capital.any() and best_is_lower_case
    return {
        "length": np.abs(np.log((lengths + LENGTH_SLACK) / (expected + LENGTH_SLACK))),
        "punctuation": np.minimum(extra_marks, 1) + marks[ends - 1] * is_word(words[-1]),
        "small_lead": is_capitalised * lower_case[starts] * (capitals > 0),
        "lost_capitals": np.full(len(starts), float(has_lost_capitals)),
    }


def _sums(values: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    running = np.concatenate([[0.0], np.cumsum(values, dtype=float)])
    return running[ends] - running[starts]
