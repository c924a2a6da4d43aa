"""Lays test stories out as the rows of `ordering_puzzles`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from glotforge.config.names import CODE_SWITCHED, CONTROL
from glotforge.config.ordering import WHOLE_WIKI
from glotforge.lake.schema import Row
from glotforge.tasks.ordering.shuffles import puzzle_of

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
