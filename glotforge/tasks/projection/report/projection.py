"""Label projection: span F1 by method, and the markers that translation keeps."""

from typing import Any

from glotforge.config.projection import METHODS
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.stats.tables import NOT_RUN, Cell, Score, Table
from glotforge.workspace.folder import Workspace

TITLE = "Projection"

# The best span F1 published for each language, from English onto the whole of the Europarl entity corpus.
BEST_PUBLISHED = {"de": 92.1, "es": 91.6, "it": 87.9}

Results = dict[tuple[str, str, str], dict[str, Any]]


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    targets = workspace.settings.targets
    return {
        "projection": lake.sorted_rows(PartitionId("projection_metrics")),
        "marker_models": [row for code in targets for row in lake.rows(PartitionId("marker_model", code))],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    whole = (row for row in summary["projection"] if row["subset"] == "all")
    results = {(row["test_set"], row["experiment"], row["metric"]): row for row in whole}
    return {"spans": _span_table(results), "markers": _marker_table(results)}


def _span_table(results: Results) -> Table:
    counts = {test_set: row["count"] for (test_set, _, metric), row in results.items() if metric == "f1"}
    rows: list[list[Cell]] = []
    for test_set, count in sorted(counts.items()):
        code = test_set.partition("/")[2]
        scores = [Score.of(results.get((test_set, method, "f1")), 1, 100) or NOT_RUN for method in METHODS]
        rows.append([code, count, *scores, Score(BEST_PUBLISHED.get(code), 1)])
    return Table(
        "projection-span-f1",
        "Span F1 from English onto Europarl's human translations, on sentences that no weight was fitted to. "
        "The published figures are for the whole corpus. codec and easyproject are not run where the "
        "translator lacks the language.",
        ["Language", "Sentences", *METHODS, "Best published"],
        rows,
    )


def _marker_table(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for (test_set, trial, metric), row in sorted(results.items()):
        if metric == "pairs_kept":
            whole, chrf = (results[test_set, trial, other] for other in ("sentences_whole", "chrf"))
            figures = [Score.of(row, 1, 100), Score.of(whole, 1, 100), Score.of(chrf, 1)]
            rows.append([test_set.partition("/")[2], *trial.split(", "), row["count"], *figures])
    return Table(
        "projection-markers",
        "Markers round the entities of English development sentences, after translation. chrF compares the "
        "result, without its markers, with the pretrained translator's translation of the plain sentence.",
        ["Target", "Markers", "Translator", "Sentences", "Pairs kept, %", "Sentences whole, %", "chrF"],
        rows,
    )
