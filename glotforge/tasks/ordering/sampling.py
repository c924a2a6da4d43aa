"""Chooses stories to suit a score that weighs every length alike."""

from collections import Counter
from collections.abc import Iterable

from glotforge.util.iteration import Keyed, stable_sample


def sample_by_length(stories: Iterable[Keyed], key: str, limit: int | None, seed: int) -> list[Keyed]:
    """Up to `limit` stories, as many of each length as of any other until a length runs out."""
    seen: Counter[int] = Counter()
    ranked = []
    for story in stable_sample(stories, key, None, seed):
        seen[len(story["sentences"])] += 1
        ranked.append((seen[len(story["sentences"])], story))
    return [story for _, story in sorted(ranked, key=lambda pair: pair[0])[:limit]]
