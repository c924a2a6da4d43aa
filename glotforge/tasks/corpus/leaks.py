"""Tells whether the work of a test story was seen in training or validation, in any language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from glotforge.lake.schema import Row

SEEN_IN_TRAINING, SEEN_IN_VALIDATION = "work_seen_in_training", "work_seen_in_validation"
UNKNOWN, UNSEEN = "work_unknown", "work_unseen"
# Even a whole dump has a few pages that Wikidata has not reached.
MIN_SHARE_WITH_IDS = 0.95


class SeenWorks:
    """The works of the stories in `seen`, which are rows of the `works` table."""

    def __init__(self, seen: Iterable[Row]) -> None:
        self._splits: defaultdict[str, set[str]] = defaultdict(set)
        stories: Counter[str] = Counter()
        with_ids: Counter[str] = Counter()
        for row in seen:
            self._splits[row["work"]].add(row["split"])
            stories[row["language"]] += 1
            with_ids[row["language"]] += row["has_wikidata_id"]
        self._has_ids = {
            code: with_ids[code] >= MIN_SHARE_WITH_IDS * count for code, count in stories.items()
        }

    def status(self, story: Row) -> str:
        """Titles and names can show that a work was seen, but only Wikidata ids that it was not."""
        if splits := self._splits.get(story["work"]):
            return SEEN_IN_TRAINING if "train" in splits else SEEN_IN_VALIDATION
        is_known = all(
            code == story["language"] or (has_ids and story["has_wikidata_id"])
            for code, has_ids in self._has_ids.items()
        )
        return UNSEEN if is_known else UNKNOWN


def flag_unseen(works: list[Row]) -> Iterable[Row]:
    """Add `unseen_work`: whether a model of every training and validation split would not have seen it."""
    seen = SeenWorks(row for row in works if row["split"] != "test")
    return (
        row | {"unseen_work": {UNSEEN: True, UNKNOWN: None}.get(seen.status(row), False)} for row in works
    )


def fit_for_testing(statuses: Mapping[str, str], drops: Counter[str]) -> list[str]:
    """The ids of one test set's stories that may be scored. The rest are counted in `drops`, by status.

    Unknown works stay only where they outnumber the unseen ones, as they do without Wikidata ids.
    """
    counts = Counter(statuses.values())
    kept = (UNSEEN, UNKNOWN) if counts[UNKNOWN] > counts[UNSEEN] else (UNSEEN,)
    drops.update({status: count for status, count in counts.items() if status not in kept})
    return [story_id for story_id, status in statuses.items() if status in kept]
