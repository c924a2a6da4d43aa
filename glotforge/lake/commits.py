"""What each commit records about the partition that it wrote."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple

from glotforge.util.drops import Drops

METADATA_KEY = "glotforge"


class PartitionId(NamedTuple):
    """A partition: an asset, and a language or experiment where the asset has them."""

    asset: str
    key: str | None = None

    def __str__(self) -> str:
        return f"{self.asset}[{self.key}]" if self.key else self.asset


@dataclass
class BuildStatistics:
    """What a stage says of its work, beside its rows. It fills this in while the rows stream."""

    drops: Drops = field(default_factory=Drops)
    notes: list[str] = field(default_factory=list)
    artifacts: dict[str, str] = field(default_factory=dict)
    """Files written outside the table: the path in the workspace, and the SHA-256."""
    stands_for: str | None = None
    """What its readers fingerprint in place of the content hash, where they read less, or more, than that."""


@dataclass(frozen=True)
class Commit:
    """The latest write to a partition."""

    version: int
    key: str | None
    rows: int
    content_hash: str
    fingerprint: dict[str, Any]
    drops: dict[str, int]
    notes: list[str]
    artifacts: dict[str, str]
    stands_for: str | None = None
    rejects: list[str] = field(default_factory=list)
    """The SHA-256 of each file of rejected rows."""

    def to_metadata(self) -> dict[str, str]:
        """The form that Delta keeps. Delta itself assigns the version."""
        record = {name: value for name, value in asdict(self).items() if name != "version"}
        return {METADATA_KEY: json.dumps(record, ensure_ascii=False)}

    @classmethod
    def from_history(cls, entry: dict[str, Any]) -> "Commit | None":
        """None for a commit that is not ours, such as the table's creation or a vacuum."""
        if METADATA_KEY not in entry:
            return None
        record = json.loads(entry[METADATA_KEY]) | {"version": entry["version"]}
        names = {known.name for known in fields(cls)}  # A later release may record more.
        return cls(**{name: value for name, value in record.items() if name in names})


def model_revisions(commits: Iterable[Commit]) -> dict[str, str]:
    """The revision of each pretrained model that these commits were made with, by name."""
    return {
        key.removeprefix("model "): revision
        for commit in commits
        for key, revision in commit.fingerprint.items()
        if key.startswith("model ") and revision != "missing"
    }
