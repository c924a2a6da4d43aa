"""Counts test stories whose work a model could have been trained on in another language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any


def count_leaks(works: Mapping[str, Iterable[Mapping[str, Any]]]) -> dict[str, dict[str, int]]:
    """For each language: `test_stories`, how many of them are `leaked`, and how many are `unknown`.

    Rows need `work_id`, `wikidata_id` and `split`. A story without a Wikidata id is unknown, since its work
    may go by another title elsewhere. It is also leaked when another language trains on the very same title.
    """
    trained_in: defaultdict[str, set[str]] = defaultdict(set)
    tested: dict[str, list[tuple[str, bool]]] = {language: [] for language in works}
    for language, rows in works.items():
        for row in rows:
            if row["split"] == "train":
                trained_in[row["work_id"]].add(language)
            elif row["split"] == "test":
                tested[language].append((row["work_id"], not row["wikidata_id"]))
    return {
        language: {
            "test_stories": len(stories),
            "unknown": sum(is_unknown for _, is_unknown in stories),
            "leaked": sum(bool(trained_in.get(work, set()) - {language}) for work, _ in stories),
        }
        for language, stories in tested.items()
    }
