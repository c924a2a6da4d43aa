"""The tables as a release pinned them."""

import re
from collections import defaultdict

from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.log import TableVersion
from glotforge.lake.manifest import CURRENT, Release
from glotforge.lake.store import Lake, PinnedLake
from glotforge.util.errors import TableError


class ReleasedLake(PinnedLake):
    """The tables as a release pinned them. Its record says what their rows are, whatever the log now says."""

    def __init__(self, lake: Lake, release: Release) -> None:
        super().__init__(lake, {asset: None for asset in lake.tables if asset not in release.tables})
        self.release = release
        self._hashes = {partition.id: partition.content_hash for partition in release.partitions}

    def table(self, asset: str) -> TableVersion | None:
        if asset not in self._versions:
            latest = self._lake.table(asset)
            self._versions[asset] = latest and latest.at(self.release.tables[asset].version)
        return self._versions[asset]

    def commit(self, partition: PartitionId) -> Commit | None:
        commit = super().commit(partition)
        if partition not in self._hashes:
            return commit
        latest = self._lake.table(partition.asset)
        for known in [commit, *(entry.commit for entry in (latest.entries if latest else ()))]:
            if known and (known.key, known.content_hash) == (partition.key, self._hashes[partition]):
                return known
        raise TableError(self.explained(partition, "its log entry is lost"))

    def pinned_files(self, partition: PartitionId) -> list[str]:
        """A partition's files at the pinned version, or none if the log no longer knows them."""
        files, content_hash = super().source(partition)
        return files if content_hash == self._hashes.get(partition, content_hash) else []

    def source(self, partition: PartitionId) -> tuple[list[str], str]:
        """Where the pinned files are damaged or unknown, another with the very same rows will do."""
        if partition not in self._hashes:
            return super().source(partition)
        pinned, expected = self.pinned_files(partition), self._hashes[partition]
        if not self.mismatch(partition, pinned, expected, reread=False):
            return pinned, expected
        column = self.tables[partition.asset].partition_column
        stored = self.storage.files(
            f"{partition.asset}/{column}={partition.key}" if column else partition.asset
        )
        writes = defaultdict(list)  # The files of one write differ only in their number.
        for path in sorted(file.path for file in stored if file.path.endswith(".parquet")):
            writes[re.sub(r"/part-\d+", "", path)].append(path)
        others = writes.values()
        return next((o for o in others if not self.mismatch(partition, o, expected, False)), pinned), expected

    def explained(self, partition: PartitionId, damage: str) -> str:
        table, pin = self._lake.table(partition.asset), self.release.tables.get(partition.asset)
        if self.release.name == CURRENT:
            return super().explained(partition, damage)
        if pin and (table is None or table.id not in (pin.id, "")):
            return (
                f"The table {partition.asset} of release {self.release.name} is gone: "
                f"{self.storage.uri(partition.asset)} was deleted after the release was made. "
                "Restore it from a backup."
            )
        return (
            f"{partition} of release {self.release.name} cannot be read: {damage}. Restore it from a backup, "
            "or build the same rows again with `glotforge run`."
        )

    def failure(self, partition: PartitionId) -> None:
        """What failed since is no part of the release."""
