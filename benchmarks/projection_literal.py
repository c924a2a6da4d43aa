"""CODEC's Algorithm 1, line by line: the yardstick for the speed and the answers of glotforge's search."""

import heapq
import math
from collections.abc import Callable, Sequence
from typing import Any

from glotforge.tasks.projection.search import Candidate


def literal_search(
    model: Callable[[list[int]], Any], candidates: Sequence[Candidate], k: int, lookahead: int
) -> list[int]:
    """The k best candidates, by number. `model` gives the log-probabilities of what follows a prefix."""
    heap: list[tuple[float, list[float], int]] = []

    def lower_bound(length: int) -> float:
        if len(heap) < k:
            return -math.inf
        _, scores, number = heap[0]
        return scores[min(max(length + lookahead, candidates[number].closed_at), len(scores) - 1)]

    def visit(prefix: list[int], scores: list[float], allowed: list[int]) -> None:
        if len(prefix) == len(candidates[allowed[0]].ids):
            heapq.heappush(heap, (scores[-1], scores, allowed[0]))
            if len(heap) > k:
                heapq.heappop(heap)
            return
        following = model(prefix)
        tokens = {candidates[number].ids[len(prefix)] for number in allowed}
        for token in sorted(tokens, key=lambda token: -following[token]):
            score = scores[-1] + float(following[token])
            if score > lower_bound(len(prefix) + 1):
                still = [number for number in allowed if candidates[number].ids[len(prefix)] == token]
                visit([*prefix, token], [*scores, score], still)

    visit([], [0.0], list(range(len(candidates))))
    return [number for _, _, number in sorted(heap, reverse=True)]
