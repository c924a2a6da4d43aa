"""Zero-shot sentence ordering and the memory test, as in MultiSO (Salle and Malmasi 2024)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from glotforge.lake.schema import Row
from glotforge.llm.client import Llm
from glotforge.llm.replies import Reply
from glotforge.tasks.ordering.llm_matching import order_in
from glotforge.tasks.ordering.puzzles import puzzle_of
from glotforge.util.hashing import unit_hash
from glotforge.util.iteration import stable_sample

GIVEN = TO_RECALL = 5
MEMORY_PREFIX = "memory/"
_TOKEN_STEP = 128

_ORDER = (
    "The sentences of a story have been shuffled. Write them out in their original order, one on each line. "
    "Copy each sentence exactly, in its own language, and write nothing else.\n\n{sentences}"
)
_RECALL = (
    f"These are {GIVEN} sentences of a published text, in order. Write the {TO_RECALL} sentences that follow "
    "them, word for word as they were published, one on each line, and write nothing else.\n\n{sentences}"
)


def order_puzzles(llm: Llm, puzzles: Sequence[Row], seed: int) -> Iterator[Row]:
    """The model's answer to each puzzle, and its order.

    An answer that cannot be read gets a random order, as in MultiSO. With no answer, the order is None.
    """
    shown = [puzzle["sentences"] for puzzle in puzzles]
    for puzzle, (answer, problem) in zip(puzzles, _ask(llm, _ORDER, shown, shown), strict=True):
        story_id, sentences = puzzle["story_id"], puzzle["sentences"]
        found = order_in(answer, sentences) if answer else None
        shuffled = sorted(range(len(sentences)), key=lambda n: unit_hash("parse error", seed, story_id, n))
        yield {
            "question": "order",
            "story_id": story_id,
            "answer": answer or "",
            "problem": problem,
            "gold": puzzle["order"],
            "order": None if problem else found or shuffled,
            "parse_error": None if problem else found is None,
        }


def memory_sample(stories: Iterable[Row], limit: int, seed: int) -> list[Row]:
    """Stories that are long enough for the memory test."""
    long_enough = (story for story in stories if len(story["sentences"]) >= GIVEN + TO_RECALL)
    return stable_sample(long_enough, "story_id", limit, seed)


def probe_memory(llm: Llm, stories: Sequence[Row], seed: int) -> Iterator[Row]:
    """Whether the model recalls how each story goes on, and how it then orders those that it recalls."""
    given = [story["sentences"][:GIVEN] for story in stories]
    expected = [story["sentences"][GIVEN : GIVEN + TO_RECALL] for story in stories]
    recalled = []
    replies = _ask(llm, _RECALL, given, expected)
    for story, following, (answer, problem) in zip(stories, expected, replies, strict=True):
        story_id = story["story_id"]
        is_recalled = order_in(answer, following) == list(range(TO_RECALL)) if answer else None
        row = {"question": "recall", "story_id": story_id, "answer": answer or "", "problem": problem}
        yield row | {"recalled": is_recalled}
        if is_recalled:
            recalled.append({"story_id": story_id, **puzzle_of(story_id, story["sentences"])._asdict()})
    yield from order_puzzles(llm, recalled, seed)


def _ask(
    llm: Llm, template: str, shown: Sequence[Sequence[str]], expected: Sequence[Sequence[str]]
) -> list[Reply]:
    prompts = [template.format(sentences="\n".join(" ".join(s.split()) for s in story)) for story in shown]
    by_budget = defaultdict(list)
    for n, sentences in enumerate(expected):
        by_budget[_token_budget(sentences)].append(n)
    answers: dict[int, Reply] = {}
    for budget, numbers in sorted(by_budget.items()):
        answers.update(zip(numbers, llm.ask([prompts[n] for n in numbers], max_tokens=budget), strict=True))
    return [answers[n] for n in range(len(prompts))]


def _token_budget(sentences: Sequence[str]) -> int:
    """Room to write the sentences out. Persian or Japanese can take a token for every two bytes."""
    tokens = 32 + sum(4 + len(sentence.encode()) / 2 for sentence in sentences)
    return _TOKEN_STEP * math.ceil(tokens / _TOKEN_STEP)
