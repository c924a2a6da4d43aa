"""CODEC's branch-and-bound search over the ways of marking a template (Algorithm 1 of Le et al., 2024).

The markings share prefixes, so they form a tree, which is walked depth first exactly as CODEC does. A
search is a generator that stops whenever it needs the model. That lets many searches share each batch.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Any, NamedTuple, TypeVar

import numpy as np

from glotforge.models.device import gpu_memory

# Tokens scored by one request: the one that is needed, and the next few that probably will be.
# On a GPU, a wasted token costs far less than another request.
STRIDE, GPU_STRIDE = 4, 24
SEARCHES_AT_ONCE = 64
GPU_BYTES_A_SEARCH = 40 * 2**20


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


@dataclass(slots=True)
class _Node:
    """The prefixes from length `start` to `depth`, and the candidates that begin with them.

    Only a node of one candidate has more than one. It has `children` once the model has scored them.
    """

    members: list[int]
    start: int = 0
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
    stack, stride = [_Node(list(range(len(candidates))))], GPU_STRIDE if gpu_memory() else STRIDE
    while stack:
        node = stack.pop()
        if len(best) == k and _is_cut(node, best[-1], candidates[best[-1].candidate].closed_at, lookahead):
            continue
        if _is_leaf(node, candidates):
            best = sorted([*best, Hypothesis(node.members[0], node.prefixes)], key=lambda h: -h.score)[:k]
            continue
        if not node.children:
            yield from _expand(node, source, candidates, stride)
        stack += sorted(node.children, key=lambda child: child.prefixes[child.start])
    return best


def _is_cut(node: _Node, rival: Hypothesis, closed_at: int, lookahead: int | None) -> bool:
    bounds, end = rival.prefixes, len(rival.prefixes) - 1
    for depth in range(node.start, node.depth + 1):
        reach = end if lookahead is None else depth + lookahead
        # This loop is most of a search's time on a GPU, and min(max()) would treble it.
        if node.prefixes[depth] <= bounds[end if reach > end else closed_at if reach < closed_at else reach]:
            return True
    return False


def _is_leaf(node: _Node, candidates: Sequence[Candidate]) -> bool:
    return node.depth == len(candidates[node.members[0]].ids)


def _expand(node: _Node, source: Any, candidates: Sequence[Candidate], stride: int) -> Search[None]:
    """Score the children of `node`, and of the next nodes on the path that most candidates take."""
    edges: list[tuple[_Node, _Node]] = []
    probes: list[tuple[int, int]] = []
    limit = node.depth + stride
    while node.depth < limit and not _is_leaf(node, candidates):
        depth, branches = node.depth, defaultdict(list)
        for member in node.members:
            branches[candidates[member].ids[depth]].append(member)
        children = [_Node(members, depth + 1, depth + 1) for members in branches.values()]
        edges += [(node, child) for child in children]
        if len(node.members) == 1:
            run = candidates[node.members[0]].ids[depth:limit]
            probes += enumerate(run, depth)
            children[0].depth = depth + len(run)
        else:
            probes += [(depth, token) for token in branches]
        node = max(children, key=lambda child: len(child.members))
    steps = iter((yield Request(source, candidates[node.members[0]].ids, probes)).tolist())
    for parent, child in edges:
        own = islice(steps, child.depth - parent.depth)
        child.prefixes = (*parent.prefixes[:-1], *accumulate(own, initial=parent.prefixes[-1]))
        parent.children.append(child)


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """How many ids two sequences have in common at their start."""
    differing = (n for n, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def searches_at_once() -> int:
    """As many as a GPU's memory holds the caches of."""
    return gpu_memory() // GPU_BYTES_A_SEARCH or SEARCHES_AT_ONCE


def run_together(searches: Iterable[Search[Result]], score: Scorer) -> list[Result]:
    """Each search's result. Their requests are batched, and one that ends makes room for the next."""
    results: dict[int, Result] = {}
    waiting: list[tuple[int, Search[Result], Request]] = []

    def advance(number: int, one: Search[Result], reply: Any) -> None:
        try:
            waiting.append((number, one, one.send(reply)))
        except StopIteration as end:
            results[number] = end.value

    unstarted, at_once = enumerate(searches), searches_at_once()
    while True:
        while len(waiting) < at_once and (numbered := next(unstarted, None)):
            advance(*numbered, None)
        if not waiting:
            return [results[number] for number in range(len(results))]
        asked, waiting = waiting, []
        for (number, one, _), reply in zip(asked, score([row[2] for row in asked]), strict=True):
            advance(number, one, reply)
