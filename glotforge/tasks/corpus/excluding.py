"""Takes listed stories out after every other filter, so that no twin or runner-up takes their place."""

from collections.abc import Iterable, Iterator

from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.util.drops import Drops
from glotforge.workspace.exclusions import EXCLUDED, Exclusions, Line


def is_excluded(story: Row, exclusions: Exclusions, drops: Drops) -> bool:
    """Whether it is listed. If so, it is handed to `drops`."""
    if lines := exclusions.naming(story, story["language"]):
        drops.reject(EXCLUDED, story["story_id"], detail=lines[0].place, **story)
    return bool(lines)


def excluded_stories(lake: Lake, code: str) -> Iterator[Row]:
    """The stories that were taken out of a wiki."""
    partition = PartitionId("stories", code)
    commit = lake.commit(partition)
    for batch in lake.rejects(partition) if commit and EXCLUDED in commit.drops else ():
        rows = batch.filter([reason == EXCLUDED for reason in batch["reason"].to_pylist()]).to_pylist()
        yield from (row | {"language": code, EXCLUDED: True} for row in rows)


def stories_and_excluded(lake: Lake, code: str) -> Iterator[Row]:
    """What a sample is drawn from, so that excluding one story brings no other into it."""
    yield from lake.rows(PartitionId("stories", code))
    yield from excluded_stories(lake, code)


def unmatched_lines(lake: Lake, codes: Iterable[str], exclusions: Exclusions) -> list[Line]:
    """The lines that took no story out of any of these wikis."""
    stories = (story for code in codes for story in excluded_stories(lake, code))
    matched = {line for story in stories for line in exclusions.naming(story, story["language"])}
    return [line for line in exclusions.lines if line not in matched]
