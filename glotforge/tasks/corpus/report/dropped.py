"""Chooses the dropped rows that the report shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import pyarrow.compute as pc

from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.util.iteration import stable_sample
from glotforge.workspace.exclusions import EXCLUDED
from glotforge.workspace.exported import showable
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

EXAMPLES_A_REASON = 3
CANDIDATES_A_REASON = 30
"""The first of each partition. A dump has millions of some."""
CHARACTERS_SHOWN = 240


def dropped_examples(workspace: Workspace, provenance: Provenance) -> list[Row]:
    """A few for each table and reason. Where the text may not be shown, there is only an id."""
    lake, settings = workspace.lake, workspace.settings
    tested = {
        sentence
        for code in workspace.wikis
        for story in lake.rows(PartitionId("stories", code))
        if story["split"] == "test"
        for sentence in story["sentences"]
    }
    keys = {
        "narratives": workspace.wikis,
        "stories": workspace.wikis,
        "translations": settings.targets,
        "corpus_translations": list(settings.corpora),
        "code_switched_stories": [None],
        "book_passages": [None],
    }
    found: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for table in keys:
        for row in (row for key in keys[table] for row in _candidates(lake, PartitionId(table, key))):
            is_held_back = (
                row["split"] == "test"
                or row["reason"] == EXCLUDED
                or not tested.isdisjoint(row["sentences"] or ())
            )
            is_shown = not is_held_back and any(showable(table, [row], provenance))
            found[table, row["reason"]].append(_example(table, row, is_shown))
    examples = []
    for rows in found.values():
        shown = [row for row in rows if row["title"] or row["text"]]
        examples += stable_sample(shown or rows, "id", EXAMPLES_A_REASON, seed=0)
    return examples


def _candidates(lake: Lake, partition: PartitionId) -> Iterator[Row]:
    taken: Counter[str] = Counter()
    for batch in lake.rejects(partition):
        for reason in pc.unique(batch["reason"]).to_pylist():
            if room := CANDIDATES_A_REASON - taken[reason]:
                rows = batch.filter(pc.equal(batch["reason"], reason))[:room].to_pylist()
                taken[reason] += len(rows)
                yield from (row | {"language": partition.key} for row in rows)


def _example(table: str, row: Row, is_shown: bool) -> Row:
    text = " → ".join(filter(None, [" ".join(row["sentences"] or ()), row["text"]]))
    text = text if len(text) <= CHARACTERS_SHOWN else f"{text[:CHARACTERS_SHOWN]}…"
    content = {"title": row["title"], "text": text or None} if is_shown else {"title": None, "text": None}
    return {"table": table, "reason": row["reason"], "id": row["id"], **content}
