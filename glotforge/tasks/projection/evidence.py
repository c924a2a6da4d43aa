"""What alignment and spelling say about each range of the target as the place of a span."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from glotforge.tasks.projection.candidates import is_word, plausible_bounds
from glotforge.tasks.projection.links import Links
from glotforge.tasks.projection.pairs import Pair, TokenRange
from glotforge.tasks.projection.spelling import similarities, word_similarities

# Log-odds against the span's having no place at all. benchmarks/projection_weights.py fits them.
WEIGHTS = {
    "found": -4.7,
    "unread": 3.9,
    "received": 0.7,
    "unexplained": -0.8,
    "linked": 0.9,
    "edges": 1.7,
    "meaning": 5.4,
    "spelling": 0.6,
    "copied": 1.3,
    "copied_edges": 0.8,
    "length": -4.2,
    "punctuation": -0.2,
    "small_lead": -1.0,
    "no_capital": -2.7,
    "spare_capitals": 0.9,
    "unread_capital": 5.0,
    "capital_beside": -1.9,
    "lost_capitals": -3.3,
}
RANGES_WEIGHED = 150
CHANCE_SPELLING = 0.5  # Unrelated short words often come this close.
LENGTH_SLACK = 5  # Characters.
LONGEST_ABBREVIATION = 4

Features = dict[str, np.ndarray]


def features_of(
    pair: Pair, span: TokenRange, links: Links, phrases: Collection[str]
) -> tuple[list[TokenRange], Features]:
    """The best linked ranges, and each feature's value for them. `phrases` are spellings to look for."""
    start, end = span
    starts, ends = plausible_bounds(pair.source, span, pair.target)
    copies = _copies(pair)
    linked, copied = links.mutual[start:end].max(axis=0), copies[start:end].max(axis=0)
    features = {
        "received": _sums(links.sent[start:end].sum(axis=0), starts, ends),
        "unexplained": _sums(1 - links.drawn[start:end].sum(axis=0), starts, ends),
        "linked": _sums(links.gains(start, end), starts, ends),
        "edges": linked[starts] + linked[ends - 1],
        "copied_edges": copied[starts] + copied[ends - 1],
    }
    rough = 2 * features["received"] + features["edges"] + features["copied_edges"] - features["unexplained"]
    kept = np.argsort(-rough, kind="stable")[:RANGES_WEIGHED]
    starts, ends = starts[kept], ends[kept]
    ranges = list(zip(starts.tolist(), ends.tolist(), strict=True))
    # In a language that the encoder hardly knows, the lack of a link says little.
    unread = 1 - links.mutual.max(axis=1).mean()
    return ranges, {
        "found": np.ones(len(kept)),
        "unread": np.full(len(kept), unread),
        **{name: values[kept] for name, values in features.items()},
        "meaning": links.cosines(start, end, starts, ends),
        "spelling": _above_chance(similarities(phrases, pair.target, ranges)),
        "copied": np.array([copies[start:end, first:last].max(axis=1).mean() for first, last in ranges]),
        **_shape(pair, span, starts, ends),
        **_case(pair, span, starts, ends, np.maximum(links.mutual, copies), unread),
    }


def scores_of(features: Features) -> np.ndarray:
    """The weighted sum for each range."""
    return np.sum([WEIGHTS[name] * values for name, values in features.items()], axis=0)


def _shape(pair: Pair, span: TokenRange, starts: np.ndarray, ends: np.ndarray) -> Features:
    words, tokens = pair.source.tokens[span[0] : span[1]], pair.target.tokens
    marks = np.array([not is_word(token) for token in tokens])
    lengths = _sums(np.array(list(map(len, tokens))), starts, ends)
    # Scripts differ in how many characters they take, so lengths count as shares of their sentence.
    expected = sum(map(len, words)) * len(pair.target.text) / max(len(pair.source.text), 1)
    mismatch = np.abs(np.log((lengths + LENGTH_SLACK) / (expected + LENGTH_SLACK)))
    phrase = pair.source.phrase(*span)
    may_be_written_out = phrase.isupper() and len(phrase) <= LONGEST_ABBREVIATION
    extra_marks = np.maximum(_sums(marks, starts, ends) - sum(not is_word(word) for word in words), 0)
    return {
        "length": mismatch * (not may_be_written_out),
        "punctuation": np.minimum(extra_marks, 1) + marks[ends - 1] * is_word(words[-1]),
    }


def _case(
    pair: Pair, span: TokenRange, starts: np.ndarray, ends: np.ndarray, ties: np.ndarray, unread: float
) -> Features:
    """Capitals show the names that the encoder cannot read. All these are zero in a script without case.

    A capital is spare if no other word of the source is tied to its word.
    """
    tokens = pair.target.tokens
    has_capital = np.array([token != token.lower() for token in tokens])
    # Any sentence starts with a capital.
    is_named = pair.source.tokens[span[0]][:1].isupper() and (span[0] > 0 or span in pair.names)
    spare = is_named * has_capital * (1 - np.delete(ties, slice(*span), axis=0).max(axis=0, initial=0))
    spare[0] *= tokens[0][1:] != tokens[0][1:].lower()
    lower_case = (is_named and has_capital.any()) * np.array([token.islower() for token in tokens])
    capitals, spare_capitals = _sums(has_capital, starts, ends), _sums(spare, starts, ends)
    # Belgium may become an adjective, belgischen, which is no longer a name. That counts against every place.
    has_lost_capitals = span in pair.names and ends[0] - starts[0] == 1 and lower_case[starts[0]]
    return {
        "small_lead": lower_case[starts] * (capitals > 0),
        "no_capital": (_sums(lower_case, starts, ends) > 0) * (capitals == 0),
        "spare_capitals": spare_capitals,
        "unread_capital": unread * np.minimum(spare_capitals, 1),
        "capital_beside": np.pad(spare, 1)[starts] + np.pad(spare, 1)[ends + 1],
        "lost_capitals": np.full(len(starts), has_lost_capitals * ties[slice(*span), starts[0]].max()),
    }


@lru_cache(maxsize=1)
def _copies(pair: Pair) -> np.ndarray:
    """How surely each target word is each source word, borrowed. A pair's spans come one after another."""
    is_borrowable = np.array([is_word(token) for token in pair.source.tokens])
    return is_borrowable[:, None] * _above_chance(word_similarities(pair.source.tokens, pair.target.tokens))


def _above_chance(similarity: np.ndarray) -> np.ndarray:
    return np.maximum(similarity - CHANCE_SPELLING, 0) / (1 - CHANCE_SPELLING)


def _sums(values: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    running = np.concatenate([[0.0], np.cumsum(values, dtype=float)])
    return running[ends] - running[starts]
