"""What a partition is made from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from glotforge.lake.commits import PartitionId
from glotforge.languages import Language
from glotforge.workspace.datasets import DataFile

_LISTS = ("needs", "gathers", "settings", "languages", "models", "tokenizers", "datasets", "files")


@dataclass(frozen=True)
class Inputs:
    """All that can change a partition's rows. It is fingerprinted, and it is all that the stage sees."""

    needs: Sequence[PartitionId] = ()
    """Partitions without which it cannot be built."""
    gathers: Sequence[PartitionId] = ()
    """Partitions that it uses if they are there, and names if they are not."""
    settings: Sequence[str] = ()
    """Dotted keys of glotforge.toml. That of a table stands for all that is in it."""
    languages: Sequence[str] = ()
    language_keys: Sequence[str] = tuple(key for key in Language.model_fields if key != "wikipedia")
    models: Sequence[str] = ()
    tokenizers: Sequence[str] = ()
    datasets: Sequence[DataFile] = ()
    files: Sequence[Path] = ()
    values: Mapping[str, Any] = field(default_factory=dict)
    """What is worked out from settings that the stage need not see whole. A costly one is a function."""
    reads_statistics: bool = False
    """Whether it also shows its partitions' drops, notes and fingerprints."""

    @property
    def partitions(self) -> list[PartitionId]:
        """Every partition that it reads."""
        return [*self.needs, *self.gathers]

    def __or__(self, other: "Inputs") -> "Inputs":
        lists: dict[str, Any] = {
            name: list(dict.fromkeys([*getattr(self, name), *getattr(other, name)]))
            for name in (*_LISTS, "language_keys")
        }
        reads_statistics = self.reads_statistics or other.reads_statistics
        return Inputs(**lists, values={**self.values, **other.values}, reads_statistics=reads_statistics)


def each(asset: str, keys: Iterable[str]) -> list[PartitionId]:
    """An asset's partitions with these keys."""
    return [PartitionId(asset, key) for key in keys]


def keys_under(table: str, section: BaseModel, but: Iterable[str] = ()) -> list[str]:
    """For `settings`: the keys of a table, less those that the stage does not read."""
    return [f"{table}.{key}" for key in type(section).model_fields if key not in but]
