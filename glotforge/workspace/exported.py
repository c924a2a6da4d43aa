"""How a task declares which of its tables hold text, and which are exported."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from glotforge.lake.schema import Row, TableSpec
from glotforge.workspace.provenance import Provenance, Source


@dataclass(frozen=True, kw_only=True)
class TextTable(TableSpec):
    """A table whose rows may be shown only if the licence of their `source` allows it."""

    source: Callable[[Provenance, Row], Source]


@dataclass(frozen=True, kw_only=True)
class ExportedTable(TextTable):
    """A table that `export` writes, as it does those of metrics. The data card names the others."""

    description: str
    machine_made: str = ""
    part_column: str | None = None
    """Each of its values gets files and a configuration of its own."""
    split: str | None = None
    """For a table with no `split`. If this is unset too, it gains the column, from each row's story."""
    as_conll: bool = False


def showable(asset: str, rows: Iterable[Row], provenance: Provenance) -> Iterator[Row]:
    """Those of a table's rows whose licence lets a report or a preview show them."""
    spec = provenance.lake.tables[asset]
    return (row for row in rows if not isinstance(spec, TextTable) or spec.source(provenance, row).is_open)
