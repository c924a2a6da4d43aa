"""Systems' predictions, and what is common to scoring them: the mean over seeds, and who meets whom."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from glotforge.stats.results import WHOLE, Results

EXPERIMENT_PREFIX = "experiment:"
"""Where a language model is set against an experiment, which may have the same name."""

Row = dict[str, Any]
TestSets = dict[str, list[Row]]
Runs = list[list[Row]]
"""For each seed, the rows of the same items in the same order."""


def grouped(rows: Iterable[Row]) -> TestSets:
    """Rows by test set, in an order that does not depend on how they were stored."""
    test_sets = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row["test_set"], row["id"])):
        test_sets[row["test_set"]].append(row)
    return dict(test_sets)


@dataclass(frozen=True)
class System:
    """`runs` holds each seed's predictions. The one run of a system with no `seeds` is under None."""

    name: str
    runs: Mapping[int | None, TestSets]
    sources: Collection[str] = ()
    """What it is known to have been trained on."""

    @property
    def test_sets(self) -> list[str]:
        """Those that it was tested on."""
        return list(dict.fromkeys(name for run in self.runs.values() for name in run))

    def on(self, test_set: str) -> Runs:
        """Each run's rows of one test set."""
        return [run[test_set] for run in self.runs.values() if test_set in run]

    def results(self, score: Callable[[TestSets], Iterable[Row]]) -> Results:
        """What `score` gives. With seeds, that is their mean, and each one's own goes under `seed=N`."""
        if None in self.runs:
            yield from score(self.runs[None])
            return
        alike = defaultdict(list)
        for seed, run in self.runs.items():
            for row in score(run):
                alike[row["result_id"]].append(row)
                subset = f"seed={seed}" + ("" if row["subset"] == WHOLE else f"/{row['subset']}")
                result_id = f"{row['experiment']}/{row['test_set']}/{subset}/{row['metric']}"
                yield row | {"result_id": result_id, "subset": subset}
        yield from map(_mean_row, alike.values())


def _mean_row(rows: Sequence[Row]) -> Row:
    """A figure that is undefined for one seed has no mean: leaving that seed out would flatter the rest."""
    figures = {name: [row[name] for row in rows] for name in ("value", "low", "high")}
    means = {name: None if None in values else fmean(values) for name, values in figures.items()}
    deviation = stdev(figures["value"]) if len(rows) > 1 and means["value"] is not None else None
    return rows[0] | means | {"deviation": deviation, "seeds": len(rows)}


def on_shared_items(ours: Runs, theirs: Runs, key: str = "id") -> tuple[Runs, Runs] | None:
    """Both sides, cut to the items that every run has. None if there are none."""
    indexed = [{row[key]: row for row in run} for run in (*ours, *theirs)]
    shared = sorted(set.intersection(*map(set, indexed))) if ours and theirs else []
    runs = [[rows[name] for name in shared] for rows in indexed]
    return (runs[: len(ours)], runs[len(ours) :]) if shared else None


def meetings(ours: System, others: Iterable[System]) -> Iterator[tuple[str, str, Runs, Runs]]:
    """For each other system and shared test set: their names, and both sides' rows of the same items."""
    for other in others:
        for test_set in ours.test_sets if other.name != ours.name else ():
            if shared := on_shared_items(ours.on(test_set), other.on(test_set)):
                yield other.name, test_set, *shared
