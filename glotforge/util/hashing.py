"""Hashes that are the same in every process and release. Ids, splits and draws depend on them."""

import hashlib
import json
import random


def digest(value: object) -> str:
    """SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def unit_hash(*parts: object) -> float:
    """A number in [0, 1) that depends on `parts` alone."""
    return int(digest(parts)[:13], 16) / 16**13


def seeded_random(*parts: object) -> random.Random:
    """A generator for one item, so that its draws do not depend on the items around it."""
    return random.Random(int(digest(parts), 16))
