"""Finds exact and near duplicates from small sketches: MinHash (Broder 1997) over character 5-grams."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

_SHINGLE_CHARACTERS = 5
_HASHES = 128
# 32 bands of 4 hashes bring together 99.98% of the pairs at similarity 0.7, and 87% of those at 0.5.
_BAND = 4
# Bounds the work when thousands of texts follow one formula.
_MAX_COMPARISONS_A_BUCKET = 50

_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
# Drawn from a hash, since NumPy's generators may change between releases.
_MULTIPLIERS = (np.frombuffer(hashlib.shake_128(b"minhash").digest(4 * _HASHES), "<u4") | 1)[:, None]
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Sketch:
    """What is remembered of a text: 16 bytes for equality and 256 for similarity."""

    exact: bytes
    minhash: bytes

    @classmethod
    def of(cls, text: str) -> "Sketch":
        """Case, spaces and punctuation make no difference."""
        plain = _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text).casefold())
        encoded = plain.ljust(_SHINGLE_CHARACTERS).encode("utf-32-le")
        characters = np.frombuffer(encoded, "<u4").astype(np.uint64)
        shingles = np.zeros(len(characters) - _SHINGLE_CHARACTERS + 1, np.uint64)
        for offset in range(_SHINGLE_CHARACTERS):
            shingles = (shingles + characters[offset : offset + len(shingles)]) * _MIXER
        minima = (_MULTIPLIERS * (shingles >> np.uint64(32)).astype(np.uint32)).min(axis=1)
        return cls(hashlib.blake2b(encoded, digest_size=16).digest(), minima.astype("<u2").tobytes())


def find_duplicates(sketches: Sequence[Sketch], threshold: float) -> list[tuple[str, int] | None]:
    """For each text: 'duplicate' or 'near_duplicate' with the position of the one that is kept, or None.

    `threshold` is a Jaccard similarity, estimated to about ±0.04. At 1, only exact copies go.
    """
    minhashes = np.frombuffer(b"".join(sketch.minhash for sketch in sketches), "<u2").reshape(-1, _HASHES)
    buckets_of = _shared_buckets(minhashes) if threshold < 1 else {}
    kept_in: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    kept_for: dict[bytes, int] = {}
    found: list[tuple[str, int] | None] = []
    for position, sketch in enumerate(sketches):
        buckets = buckets_of.get(position, [])
        rivals = sorted(
            {rival for bucket in buckets for rival in kept_in[bucket][:_MAX_COMPARISONS_A_BUCKET]}
        )
        if sketch.exact in kept_for:
            found.append(("duplicate", kept_for[sketch.exact]))
        elif (
            rivals
            and (similarity := (minhashes[rivals] == minhashes[position]).mean(axis=1)).max() >= threshold
        ):
            kept_for[sketch.exact] = rivals[similarity.argmax()]
            found.append(("near_duplicate", kept_for[sketch.exact]))
        else:
            kept_for[sketch.exact] = position
            found.append(None)
            for bucket in buckets:
                kept_in[bucket].append(position)
    return found


def _shared_buckets(minhashes: np.ndarray) -> dict[int, list[tuple[int, int]]]:
    """For each text that agrees with another on a whole band, those bands and their values."""
    buckets_of = defaultdict(list)
    for band, keys in enumerate(minhashes.view(f"<u{2 * _BAND}").T):
        _, bucket, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        for position in np.flatnonzero(sizes[bucket] > 1).tolist():
            buckets_of[position].append((band, int(bucket[position])))
    return buckets_of
