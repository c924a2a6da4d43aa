"""The two sides of a comparison. Each is a release, the workspace as it is now, or an export."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from glotforge.lake.commits import PartitionId
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.publish.export import EXPORTED
from glotforge.publish.export.reading import Built, Export
from glotforge.publish.portable import completed, portable_fingerprint, portable_settings, public_models
from glotforge.workspace.exported import showable
from glotforge.workspace.provenance import Provenance


@dataclass(frozen=True)
class State:
    """What one side was made from, and what it holds."""

    name: str
    settings: dict[str, Any]
    pretrained_models: dict[str, str]
    dumps: list[Row]
    libraries: dict[str, str]
    partitions: dict[PartitionId, Built]
    rows: Callable[[PartitionId], Iterator[Row]]


def built_partitions(lake: ReleasedLake) -> dict[PartitionId, Built]:
    """All but the report, which holds the time."""
    return {
        p.id: Built(
            content_hash=p.content_hash, fingerprint=portable_fingerprint(lake, p.id), stale=bool(p.stale)
        )
        for p in lake.release.partitions
        if p.asset != "report"
    }


def state_of(side: ReleasedLake | Export, exports: Collection[Export]) -> State:
    """It is cut down to what each of `exports` records too, so that no gap there passes for a difference."""
    if isinstance(side, Export):
        manifest, dumps, partitions = side.manifest, side.dumps, side.partitions
        name, models, rows = str(side.folder), manifest.pretrained_models, side.rows
        settings = manifest.settings or {"profile": manifest.profile, "seed": manifest.seed}
        libraries = {"glotforge": manifest.glotforge} | manifest.libraries
    else:
        release, provenance, partitions = side.release, Provenance(side), built_partitions(side)
        name, settings, dumps = release.name, completed(release.settings), release.dumps
        models = public_models(release.pretrained_models) if exports else release.pretrained_models
        libraries = {"glotforge": release.glotforge} | release.libraries
        partial = {part.table for export in exports for part in export.manifest.left_out}

        def rows(partition: PartitionId) -> Iterator[Row]:
            found = side.rows(partition)
            return showable(partition.asset, found, provenance) if partition.asset in partial else found

    if any(export.manifest.settings is None for export in exports):
        settings = {key: settings[key] for key in ("profile", "seed")}
        partitions = {p: built for p, built in partitions.items() if p.asset in EXPORTED}
    elif exports:
        settings = portable_settings(settings, dumps)
    return State(name, settings, models, dumps, libraries, partitions, rows)
