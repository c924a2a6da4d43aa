"""Lays scores out as rows of a `*_metrics` table: one number a row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from glotforge.metrics.entities import EntityScores
from glotforge.metrics.ordering import Comparison, OrderingScores

WHOLE = "all"
Results = Iterator[dict[str, Any]]


@dataclass(frozen=True)
class Trial:
    """One experiment on one test set. `trained_on` says whether it saw training data of that kind."""

    experiment: str
    test_set: str
    trained_on: bool

    def ordering(self, scores: OrderingScores) -> Results:
        """τ and PMR: stratified, plain, and for each story length."""
        yield from self.ordering_summary(scores, WHOLE)
        for length, stratum in scores.by_length.items():
            yield self.row(f"length={length}", "tau", stratum.tau, stratum.count)
            yield self.row(f"length={length}", "pmr", stratum.pmr, stratum.count)

    def ordering_summary(self, scores: OrderingScores, subset: str) -> Results:
        """τ and PMR, stratified and plain."""
        yield self.row(subset, "tau", scores.tau, scores.count, scores.tau_interval)
        yield self.row(subset, "pmr", scores.pmr, scores.count, scores.pmr_interval)
        yield self.row(subset, "tau_plain", scores.tau_plain, scores.count)
        yield self.row(subset, "pmr_plain", scores.pmr_plain, scores.count)

    def ordering_against(self, other: str, comparison: Comparison) -> Results:
        """How far ahead of `other` this trial is in stratified τ and PMR, and the p-values."""
        for metric, found in (("tau", comparison.tau), ("pmr", comparison.pmr)):
            subset, count = f"against={other}", comparison.count
            yield self.row(subset, f"{metric}_gain", found.gain, count, found.interval)
            yield self.row(subset, f"{metric}_p", found.p, count)

    def entities(self, scores: EntityScores) -> Results:
        """Precision, recall and F1, and F1 for each type."""
        yield self.row(WHOLE, "f1", scores.f1, scores.count, scores.f1_interval)
        yield self.row(WHOLE, "precision", scores.precision, scores.count)
        yield self.row(WHOLE, "recall", scores.recall, scores.count)
        for label, of_label in scores.by_label.items():
            yield self.row(f"label={label}", "f1", of_label.f1, of_label.count)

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
