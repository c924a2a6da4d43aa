"""The rows of a `*_metrics` table, one number a row: laying them out, and looking them up."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

WHOLE = "all"
Results = Iterator[dict[str, Any]]
Indexed = dict[tuple[str, str, str], dict[str, dict[str, Any]]]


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


def indexed(rows: Iterable[dict[str, Any]]) -> Indexed:
    """Rows by experiment, test set and subset, and then by metric."""
    found: Indexed = {}
    for row in rows:
        found.setdefault((row["experiment"], row["test_set"], row["subset"]), {})[row["metric"]] = row
    return found


def trials_of(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """One entry for each experiment and test set, with its results by subset and then by metric."""
    trials: dict[tuple[str, str], dict[str, Any]] = {}
    for (experiment, test_set, subset), scores in indexed(rows).items():
        trial = asdict(Trial(experiment, test_set, next(iter(scores.values()))["trained_on"]))
        trials.setdefault((experiment, test_set), {**trial, "scores": {}})["scores"][subset] = scores
    # Single languages first, then mixtures and means.
    return sorted(trials.values(), key=lambda t: (t["experiment"], len(t["test_set"]) > 3, t["test_set"]))
