"""Puzzles: test stories in their fixed shuffles, the test sets that hold them, and samples of them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from glotforge.config.names import CODE_SWITCHED, CONTROL
from glotforge.config.ordering import WHOLE_WIKI
from glotforge.lake.schema import Row
from glotforge.util.hashing import digest, unit_hash
from glotforge.util.iteration import Keyed, stable_sample

# A set of book passages is named for its collection and one of these forms.
_BOOK_SET = re.compile(r"(.+?)-(en|cs|cs-matched|cs-mt)")
_BOOK_CONTROLS = {"cs": ("en",), "cs-mt": ("cs-matched", "cs")}


def book_form(test_set: str) -> str | None:
    """Which form of a collection of books this is, if any."""
    match = _BOOK_SET.fullmatch(test_set)
    return match[2] if match else None


def control_of(test_set: str, available: Collection[str]) -> str | None:
    """The set with the same stories and shuffles, but with no switching or with human translations."""
    form = book_form(test_set) or ""
    controls = [test_set.removesuffix(form) + other for other in _BOOK_CONTROLS.get(form, ())]
    return next(
        (name for name in ([CONTROL] if test_set == CODE_SWITCHED else controls) if name in available), None
    )


def wiki_puzzles(code: str, stories: Iterable[Row], *, whole: bool) -> Iterator[Row]:
    """The wiki's test split and, with `whole`, a second test set of all its stories."""
    for story in stories:
        story_id, sentences = story["story_id"], story["sentences"]
        if story["split"] == "test":
            yield from puzzle_rows(code, story_id, sentences)
        if whole:
            yield from puzzle_rows(code + WHOLE_WIKI, story_id, sentences)


def switched_puzzles(stories: Iterable[Row]) -> Iterator[Row]:
    """Code-switched test stories and their English control. They share ids, and so shuffles."""
    for story in stories:
        if story["split"] == "test":
            yield from puzzle_rows(CODE_SWITCHED, story["story_id"], story["sentences"])
            yield from puzzle_rows(CONTROL, story["story_id"], story["english_sentences"])


def puzzle_rows(test_set: str, story_id: str, sentences: Sequence[str]) -> Iterator[Row]:
    """A story's row. A single sentence has no order, and so no row."""
    if len(sentences) > 1:
        yield {
            "id": f"{test_set}/{story_id}",
            "test_set": test_set,
            "story_id": story_id,
            **puzzle_of(story_id, sentences)._asdict(),
        }


def sample_by_length(stories: Iterable[Keyed], key: str, limit: int | None, seed: int) -> list[Keyed]:
    """Up to `limit` stories, as many of each length as of any other until a length runs out."""
    seen: Counter[int] = Counter()
    ranked = []
    for story in stable_sample(stories, key, None, seed):
        seen[len(story["sentences"])] += 1
        ranked.append((seen[len(story["sentences"])], story))
    return [story for _, story in sorted(ranked, key=lambda pair: pair[0])[:limit]]


class Puzzle(NamedTuple):
    """Shuffled sentences, and the indexes into them from first to last."""

    sentences: list[str]
    order: list[int]


def puzzle_of(story_id: str, sentences: Sequence[str]) -> Puzzle:
    """Shuffle by story id alone. The true order is as likely as any other, so it gives nothing away."""
    shown = sorted(range(len(sentences)), key=lambda position: unit_hash("shuffle", story_id, position))
    return Puzzle([sentences[position] for position in shown], [shown.index(n) for n in range(len(shown))])


def order_blindly(
    order: Callable[[list[list[str]]], list[list[int]]], stories: Sequence[Sequence[str]]
) -> list[list[int]]:
    """Apply `order` to each story with its sentences arranged by a hash of their text.

    The arrangement that they came in then has no effect, so even the true order cannot settle a tie.
    `order` is given only stories of two sentences or more.
    """
    arrangements = [sorted(range(len(story)), key=_hashes(story).__getitem__) for story in stories]
    shown = [[story[n] for n in places] for story, places in zip(stories, arrangements, strict=True)]
    found = iter(order([story for story in shown if len(story) > 1]))
    return [[places[n] for n in next(found)] if len(places) > 1 else places for places in arrangements]


def _hashes(story: Sequence[str]) -> list[float]:
    # With the story in the hash, a stock sentence such as "The end." is not always put in the same place.
    whole = digest(sorted(story))
    return [unit_hash("arrangement", whole, sentence) for sentence in story]
