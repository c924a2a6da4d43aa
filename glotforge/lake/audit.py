"""Validates rows as they stream, and hashes them in a way that ignores their order."""

import hashlib
import json
import sqlite3
import weakref
from collections import Counter

from glotforge.lake.schema import Row, TableSpec


def row_hash(row: Row) -> int:
    """Nulls are left out, so that a column added in a later release changes no stored hash."""
    filled = {name: value for name, value in row.items() if value is not None}
    return int.from_bytes(hashlib.sha256(json.dumps(filled, sort_keys=True).encode()).digest())


def content_hash(total: int) -> str:
    """From the sum of the rows' hashes, so that neither file layout nor row order matters."""
    return f"{total % 2**256:064x}"


class Audit:
    """The count, the content hash and the faults of the rows seen so far."""

    def __init__(self, spec: TableSpec, key: str | None) -> None:
        self.spec = spec
        self.key = key
        self.rows = 0
        self.faults: Counter[str] = Counter()
        self.first_fault: str | None = None
        self._required = [field.name for field in spec.schema if not field.nullable]
        # A private database, which moves to a temporary file once it outgrows a few megabytes.
        self._ids = sqlite3.connect("", check_same_thread=False)
        self._ids.execute("CREATE TABLE ids (id PRIMARY KEY) WITHOUT ROWID")
        weakref.finalize(self, self._ids.close)
        self._sum = 0

    @property
    def content_hash(self) -> str:
        """The hash of them all."""
        return content_hash(self._sum)

    def add(self, row: Row) -> None:
        """Take in one row, as Arrow gives it back."""
        self.rows += 1
        self._sum += row_hash(row)
        row_id = row[self.spec.id_column]
        for name, cause in self._faults_of(row):
            self.faults[name] += 1
            self.first_fault = self.first_fault or f"row {row_id!r} {cause}"

    def _faults_of(self, row: Row) -> list[tuple[str, str]]:
        is_new = self._ids.execute(
            "INSERT OR IGNORE INTO ids VALUES (?)", (row[self.spec.id_column],)
        ).rowcount
        if missing := [name for name in self._required if row[name] is None]:
            return [("schema", f"has no {missing[0]}")]
        if not is_new:
            return [("schema", "appears twice")]
        if self.spec.partition_column and row[self.spec.partition_column] != self.key:
            return [("schema", "belongs to another partition")]
        broken = [rule for rule in self.spec.rules if not rule.holds(row)]
        return [(rule.name, f"breaks the rule {rule.name}") for rule in broken]
