"""What a stage is given to make one partition."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from glotforge.build.inputs import Inputs
from glotforge.config.settings import Settings
from glotforge.executors.choice import LazyEngine
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.util.drops import Drops
from glotforge.util.hashing import digest
from glotforge.util.iteration import stable_sample
from glotforge.util.progress import notice
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache


class DoesNotApply(Exception):
    """The stage has nothing to do here. Its partition is written with no rows, and this as the reason."""


@dataclass(frozen=True)
class BuildContext:
    """`workspace` holds only what `inputs` declares."""

    workspace: Workspace
    inputs: Inputs
    fingerprint: dict[str, Any]
    partition: PartitionId
    models: ModelCache
    spark: LazyEngine
    statistics: BuildStatistics = field(default_factory=BuildStatistics)
    is_forced: bool = False
    """Whether nothing is to be reused from the last build."""

    @property
    def key(self) -> str:
        """The language or experiment. It is empty where there are no partitions."""
        return self.partition.key or ""

    @property
    def checkpoint(self) -> Path:
        """Where training saves its progress. The fingerprint names it, so other inputs start afresh."""
        folder = self.workspace.cache_folder / "checkpoints" / f"{self.partition.asset}-{self.key}"
        return folder / f"{digest(self.fingerprint)}.pt"

    @property
    def settings(self) -> Settings:
        """The declared settings."""
        return self.workspace.settings

    @property
    def lake(self) -> Lake:
        """The declared partitions, at the versions that the fingerprint names."""
        return self.workspace.lake

    @property
    def drops(self) -> Drops:
        """What is left out, by reason. A filter hands each row to its `reject`."""
        return self.statistics.drops

    def value(self, name: str) -> Any:
        """One of the declared values."""
        return self.fingerprint[f"setting {name}"]

    def rows(self, asset: str, key: str | None = None) -> Iterator[Row]:
        """Stream an input, in no particular order."""
        return self.lake.rows(PartitionId(asset, key))

    def has_rows(self, asset: str, key: str | None = None) -> bool:
        """Whether an input was built and is not empty."""
        commit = self.lake.commit(PartitionId(asset, key))
        return bool(commit and commit.rows)

    def note(self, message: str) -> None:
        """Tell the user now, and keep the message with the commit for the report."""
        if message not in self.statistics.notes:
            self.statistics.notes.append(message)
            notice(f"  {message}")

    def data_file(self, file: DataFile) -> Path | None:
        """A data set's file. One that is missing is noted."""
        path = file.find(self.workspace)
        if path is None:
            self.note(file.absence)
        return path

    def capped(self, rows: Iterable[Row], id_column: str, limit: int | None, reason: str) -> list[Row]:
        """A stable sample of at most `limit` rows. The rest are counted under `reason`."""
        available = list(rows)
        sample = stable_sample(available, id_column, limit, self.settings.seed)
        self.drops[reason] += len(available) - len(sample)
        return sample

    def capped_positions(self, positions: Iterable[int], limit: int | None, reason: str) -> list[int]:
        """The same, for the sentences of a file, which have no ids."""
        rows = ({"position": position} for position in positions)
        return [row["position"] for row in self.capped(rows, "position", limit, reason)]

    def record_files(self, paths: Iterable[Path]) -> str:
        """Keep each file's checksum with the commit, so that damage makes it stale. Returns their hash."""
        root, checksums = self.workspace.root, self.workspace.checksums
        files = {path.relative_to(root).as_posix(): checksums.of(path) for path in sorted(paths)}
        self.statistics.artifacts.update(files)
        return digest(files)
