"""Groups the rows of a `*_metrics` table for display."""

from collections import defaultdict
from typing import Any


def trials_of(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One entry for each experiment and test set, with its results by subset and then by metric."""
    trials: dict[tuple[str, str], dict[str, Any]] = {}
    for row in results:
        identity = {name: row[name] for name in ("experiment", "test_set", "trained_on")}
        trial = trials.setdefault(
            (row["experiment"], row["test_set"]), {**identity, "scores": defaultdict(dict)}
        )
        trial["scores"][row["subset"]][row["metric"]] = row
    for trial in trials.values():
        trial["scores"] = dict(trial["scores"])
        trial["tau_by_length"] = sorted(
            (int(subset.removeprefix("length=")), scores["tau"]["value"])
            for subset, scores in trial["scores"].items()
            if subset.startswith("length=")
        )
    # Single languages first, then mixtures and means.
    return sorted(trials.values(), key=lambda t: (t["experiment"], len(t["test_set"]) > 3, t["test_set"]))
