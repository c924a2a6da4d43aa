"""CODEC's branch-and-bound search over the ways of marking a template (Le et al., ICLR 2024).

The candidates share prefixes, so they form a tree. One teacher-forced pass over a candidate scores every
node on its path and the first step of every branch that leaves it. The search therefore needs a pass for
each candidate that it finishes, not for each node, and the passes of many searches are batched together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Request(NamedTuple):
    """Asks for the log-probability of each of `ids`, and of each (position, token) in `probes`."""

    source: Any
    ids: Sequence[int]
    probes: Sequence[tuple[int, int]] = ()


class Reply(NamedTuple):
    """Log-probabilities, in the order of the request."""

    of_ids: np.ndarray
    of_probes: np.ndarray


Scorer = Callable[[list[Request]], list[Reply]]


@dataclass(frozen=True)
class Candidate:
    """The template with markers round some words. `closed_at` counts the ids up to the closing marker."""

    ids: Sequence[int]
    closed_at: int


class Search:
    """Finds the `k` likeliest candidates for one marked source.

    A prefix of length j is cut when it is no likelier than the k-th best hypothesis cut to length
    min(max(j + lookahead, its closing marker), its length). With no lookahead limit the search is exact.
    `baseline` holds the log-probabilities of the unmarked template; it only decides what is tried first.
    """

    def __init__(
        self,
        source: Any,
        candidates: Sequence[Candidate],
        baseline: np.ndarray,
        k: int,
        lookahead: int | None,
    ) -> None:
        self.source = source
        self.candidates = candidates
        self.k = k
        self.lookahead = lookahead
        self.ids = np.full((len(candidates), 1 + max(len(candidate.ids) for candidate in candidates)), -1)
        for row, candidate in zip(self.ids, candidates, strict=True):
            row[: len(candidate.ids)] = candidate.ids
        self.baseline_of_last = np.concatenate([[0.0], np.cumsum(baseline[::-1])])
        # For each candidate, the log-probability of its prefixes as far as they are known, from length 0.
        self.prefixes = [np.zeros(1) for _ in candidates]
        self.open = list(range(len(candidates)))
        self.best: list[int] = []

    def next_request(self) -> Request | None:
        """A pass over the most promising candidate that the bound has not cut, or None when done."""
        self.open = [index for index in self.open if not self._is_cut(index)]
        if not self.open:
            return None
        ids = self.candidates[max(self.open, key=self._promise)].ids
        return Request(self.source, ids, sorted({probe for _, probe in self._branches(ids)}))

    def record(self, request: Request, reply: Reply) -> None:
        """Learn from a pass over a candidate, or over the unmarked template."""
        path = np.concatenate([[0.0], np.cumsum(reply.of_ids, dtype=float)])
        probed = dict(zip(request.probes, reply.of_probes, strict=True))
        for index, (position, token) in self._branches(request.ids):
            self.prefixes[index] = np.append(path[: position + 1], path[position] + probed[position, token])
        for index in [index for index in self.open if self.candidates[index].ids == request.ids]:
            self.prefixes[index] = path
            self.open.remove(index)
            self.best = sorted([*self.best, index], key=lambda finished: -self.score(finished))[: self.k]

    def score(self, index: int) -> float:
        """The log-probability of a finished candidate."""
        return float(self.prefixes[index][-1])

    def _branches(self, ids: Sequence[int]) -> list[tuple[int, tuple[int, int]]]:
        """Where each open candidate leaves the path `ids`, if that is beyond what is known of it."""
        path = np.full(self.ids.shape[1], -2)
        path[: len(ids)] = ids
        forks = (self.ids[self.open] != path).argmax(axis=1).tolist()
        return [
            (index, (fork, int(self.ids[index, fork])))
            for index, fork in zip(self.open, forks, strict=True)
            if len(self.prefixes[index]) - 1 <= fork < min(len(ids), len(self.candidates[index].ids))
        ]

    def _promise(self, index: int) -> float:
        unknown = len(self.candidates[index].ids) - (len(self.prefixes[index]) - 1)
        return self.prefixes[index][-1] + self.baseline_of_last[min(unknown, len(self.baseline_of_last) - 1)]

    def _is_cut(self, index: int) -> bool:
        if len(self.best) < self.k:
            return False
        rival, prefixes = self.prefixes[self.best[-1]], self.prefixes[index]
        if self.lookahead is None:
            return bool(prefixes[-1] <= rival[-1])
        depths = np.maximum(
            np.arange(len(prefixes)) + self.lookahead, self.candidates[self.best[-1]].closed_at
        )
        return bool((prefixes < rival[np.minimum(depths, len(rival) - 1)]).any())


def run_searches(searches: Sequence[Search], score: Scorer) -> None:
    """Advance all the searches together until each is done."""
    while pending := [(search, request) for search in searches if (request := search.next_request())]:
        replies = score([request for _, request in pending])
        for (search, request), reply in zip(pending, replies, strict=True):
            search.record(request, reply)
