"""Lays scores out as rows of a `*_metrics` table: one number a row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

WHOLE = "all"
Results = Iterator[dict[str, Any]]


@dataclass(frozen=True)
class Trial:
    """One experiment on one test set. `trained_on` says whether it saw training data of that kind."""

    experiment: str
    test_set: str
    trained_on: bool

    def row(
        self,
        subset: str,
        metric: str,
        value: float | None,
        count: int,
        interval: tuple[float, float] | None = None,
    ) -> dict[str, Any]:
        """One number. `count` is how many items it was measured on."""
        low, high = interval or (None, None)
        return {
            "result_id": f"{self.experiment}/{self.test_set}/{subset}/{metric}",
            "experiment": self.experiment,
            "test_set": self.test_set,
            "trained_on": self.trained_on,
            "subset": subset,
            "metric": metric,
            "value": value,
            "low": low,
            "high": high,
            "count": count,
        }
