"""CODEC's branch-and-bound search over the ways of marking a template (Algorithm 1 of Le et al., 2024).

The markings share prefixes, so they form a tree, which is walked depth first exactly as CODEC does. A
search is a generator that stops whenever it needs the model. That lets many searches share each batch.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

# Nodes scored by one request: the one that is needed, and the next few that probably will be.
STRIDE = 4
SEARCHES_AT_ONCE = 64


class Request(NamedTuple):
    """Asks, for each (position, token) of `probes`, for log P(token | source, ids[:position])."""

    source: Any
    ids: Sequence[int]
    probes: Sequence[tuple[int, int]]


class Candidate(NamedTuple):
    """The template with markers round some words. `closed_at` counts the ids up to the closing marker."""

    ids: Sequence[int]
    closed_at: int


class Hypothesis(NamedTuple):
    """A candidate, by its number, and the log-probability of each of its prefixes from length 0."""

    candidate: int
    prefixes: tuple[float, ...]

    @property
    def score(self) -> float:
        """The log-probability of the whole."""
        return self.prefixes[-1]


Result = TypeVar("Result")
Search = Generator[Request, np.ndarray, Result]
Scorer = Callable[[list[Request]], list[np.ndarray]]


@dataclass
class _Node:
    """A prefix and the candidates that start with it. It has `children` once the model has scored them."""

    members: list[int]
    depth: int = 0
    prefixes: tuple[float, ...] = (0.0,)
    children: list["_Node"] = field(default_factory=list)


def search(
    source: Any, candidates: Sequence[Candidate], k: int, lookahead: int | None
) -> Search[list[Hypothesis]]:
    """The `k` likeliest candidates, best first.

    A prefix of length j is cut when it is no likelier than the k-th best hypothesis cut to length
    min(max(j + lookahead, its closing marker), its length). With no lookahead limit the search is exact.
    """
    best: list[Hypothesis] = []
    stack = [_Node(list(range(len(candidates))))]
    while stack:
        node = stack.pop()
        if len(best) == k:
            rival = best[-1]
            depth = len(rival.prefixes) - 1
            if lookahead is not None:
                depth = min(max(node.depth + lookahead, candidates[rival.candidate].closed_at), depth)
            if node.prefixes[-1] <= rival.prefixes[depth]:
                continue
        if _is_leaf(node, candidates):
            best = sorted([*best, Hypothesis(node.members[0], node.prefixes)], key=lambda h: -h.score)[:k]
            continue
        if not node.children:
            yield from _expand(node, source, candidates)
        stack += sorted(node.children, key=lambda child: child.prefixes[-1])
    return best


def _is_leaf(node: _Node, candidates: Sequence[Candidate]) -> bool:
    return node.depth == len(candidates[node.members[0]].ids)


def _expand(node: _Node, source: Any, candidates: Sequence[Candidate]) -> Search[None]:
    """Score the children of `node`, and of the next nodes on the path that most candidates take."""
    edges: list[tuple[_Node, int, _Node]] = []
    for _ in range(STRIDE):
        branches: dict[int, _Node] = {}
        for member in node.members:
            token = candidates[member].ids[node.depth]
            branches.setdefault(token, _Node([], node.depth + 1)).members.append(member)
        edges += [(node, token, child) for token, child in branches.items()]
        node = max(branches.values(), key=lambda child: len(child.members))
        if _is_leaf(node, candidates):
            break
    probes = [(parent.depth, token) for parent, token, _ in edges]
    steps = yield Request(source, candidates[node.members[0]].ids, probes)
    for (parent, _, child), step in zip(edges, steps.tolist(), strict=True):
        child.prefixes = (*parent.prefixes, parent.prefixes[-1] + step)
        parent.children.append(child)


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """How many ids two sequences have in common at their start."""
    differing = (n for n, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def run_together(searches: Iterable[Search[Result]], score: Scorer) -> list[Result]:
    """Each search's result. Their requests are batched, and one that ends makes room for the next."""
    results: dict[int, Result] = {}
    waiting: list[tuple[int, Search[Result], Request]] = []

    def advance(number: int, one: Search[Result], reply: Any) -> None:
        try:
            waiting.append((number, one, one.send(reply)))
        except StopIteration as end:
            results[number] = end.value

    unstarted = enumerate(searches)
    while True:
        while len(waiting) < SEARCHES_AT_ONCE and (numbered := next(unstarted, None)):
            advance(*numbered, None)
        if not waiting:
            return [results[number] for number in range(len(results))]
        asked, waiting = waiting, []
        for (number, one, _), reply in zip(asked, score([row[2] for row in asked]), strict=True):
            advance(number, one, reply)
