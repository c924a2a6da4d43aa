"""What a filter leaves out."""

from collections import Counter
from collections.abc import Callable
from typing import Any


class Drops(Counter[str]):
    """Counts by reason. While a partition is written, `keep` stores each rejected row with it."""

    keep: Callable[[dict[str, Any]], object] | None = None

    def reject(self, reason: str, row_id: str, /, **columns: Any) -> None:
        """Count a row, and hand it over. Columns that `lake.rejects.REJECTS` lacks are not stored."""
        self[reason] += 1
        if self.keep:
            self.keep(columns | {"id": row_id, "reason": reason})

    def under(self, prefix: str) -> "Drops":
        """One whose rejected rows come here, as "prefix: reason"."""
        part = Drops()
        part.keep = lambda row: self.reject(f"{prefix}: {row['reason']}", row["id"], **row)
        return part
