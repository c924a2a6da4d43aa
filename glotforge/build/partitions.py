"""Sets of partition keys, which follow a workspace's settings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from glotforge.workspace.folder import Workspace

Kind = Literal["wikis", "targets", "experiments"]


@dataclass(frozen=True)
class Partitions:
    """Stages that name the same set have the same keys. A key is also part of file names."""

    name: str
    keys: Callable[[Workspace], Iterable[str]] = field(compare=False)
    kind: Kind | None = None
    """What its keys are, if they are one of these."""
    language_of: Callable[[str], str | None] = field(default=lambda _key: None, compare=False)
    """The one language that a key's partition is about, if any. `run --language` goes by it."""


WIKIS = Partitions("wikis", lambda workspace: workspace.wikis, "wikis", str)
CORPORA = Partitions("corpora", lambda workspace: workspace.settings.corpora, "wikis", str)
TARGETS = Partitions("targets", lambda workspace: workspace.settings.targets, "targets", str)
