"""Lays test stories out as the rows of `ordering_puzzles`."""

from collections.abc import Iterable, Iterator, Sequence

from glotforge.lake.schemas import Row
from glotforge.ordering.settings import WHOLE_WIKI
from glotforge.ordering.shuffles import puzzle_of

CODE_SWITCHED = "code-switched"
CONTROL = "code-switched-control"


def wiki_puzzles(code: str, stories: Iterable[Row], *, zero_shot: bool, whole: bool) -> Iterator[Row]:
    """The wiki's test split and, with `whole`, a second test set of all its stories."""
    for story in stories:
        story_id, sentences = story["story_id"], story["sentences"]
        if story["split"] == "test":
            # Only a zero-shot test split holds works that other languages train on.
            is_known = zero_shot and story["trainable_elsewhere"] is not None
            yield from puzzle_rows(
                code, story_id, sentences, not story["trainable_elsewhere"] if is_known else None
            )
        if whole:
            yield from puzzle_rows(code + WHOLE_WIKI, story_id, sentences)


def switched_puzzles(stories: Iterable[Row]) -> Iterator[Row]:
    """Code-switched test stories and their English control. They share ids, and so shuffles."""
    for story in stories:
        if story["split"] == "test":
            yield from puzzle_rows(CODE_SWITCHED, story["story_id"], story["sentences"])
            yield from puzzle_rows(CONTROL, story["story_id"], story["english_sentences"])


def puzzle_rows(
    test_set: str, story_id: str, sentences: Sequence[str], unseen_work: bool | None = None
) -> Iterator[Row]:
    """A story's row. A single sentence has no order, and so no row."""
    if len(sentences) > 1:
        yield {
            "id": f"{test_set}/{story_id}",
            "test_set": test_set,
            "story_id": story_id,
            **puzzle_of(story_id, sentences)._asdict(),
            "unseen_work": unseen_work,
        }
