"""One table at one version."""

from collections.abc import Sequence

from glotforge.lake.commits import Commit
from glotforge.lake.log import Entry, replay


class TableVersion:
    """The log's `entries`, from the first. What is written to the table later does not show here."""

    def __init__(self, asset: str, entries: Sequence[Entry]) -> None:
        self.asset, self.entries = asset, entries
        self.id, self.number = entries[0].table_id or "", entries[-1].version
        self.commits: dict[str | None, Commit] = {e.commit.key: e.commit for e in entries if e.commit}
        self.faults = [entry.fault for entry in entries if entry.fault]
        self.files = {f"{asset}/{path}": key for path, key in replay(entries)[0].items()}
        """Each data file's path in the lake, and its partition."""

    def at(self, number: int) -> "TableVersion":
        """An earlier version."""
        return TableVersion(self.asset, self.entries[: number + 1])
