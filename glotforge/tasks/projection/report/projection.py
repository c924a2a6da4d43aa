"""Label projection: span F1 by method, and the markers that translation keeps."""

from typing import Any

from glotforge.config.projection import METHODS
from glotforge.lake.commits import PartitionId
from glotforge.stats.results import WHOLE, Indexed, indexed
from glotforge.stats.tables import NOT_RUN, Rows, Score, table
from glotforge.workspace.folder import Workspace

TITLE = "Projection"

# The best span F1 published for each language, from English onto the whole of the Europarl entity corpus.
BEST_PUBLISHED = {"de": 92.1, "es": 91.6, "it": 87.9}


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    targets, lake = workspace.settings.targets, workspace.lake
    return {
        "projection": lake.sorted_rows(PartitionId("projection_metrics")),
        "marker_models": [row for code in targets for row in lake.rows(PartitionId("marker_model", code))],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    results = indexed(row for row in summary["projection"] if row["subset"] == WHOLE)
    return {"spans": _span_table(results), "markers": _marker_table(results)}


@table("projection-span-f1")
def _span_table(results: Indexed) -> Rows:
    """Span F1 from English onto Europarl's human translations, on sentences that no weight was fitted to. The
    published figures are for the whole corpus. codec and easyproject are not run where the translator lacks
    the language.
    """
    yield "Language", "Sentences", *METHODS, "Best published"
    counts = {test_set: found["f1"]["count"] for (_, test_set, _), found in results.items() if "f1" in found}
    for test_set, count in sorted(counts.items()):
        code = test_set.partition("/")[2]
        rows = (results.get((method, test_set, WHOLE), {}).get("f1") for method in METHODS)
        scores = [Score.of(row, 1, 100) or NOT_RUN for row in rows]
        yield code, count, *scores, Score(BEST_PUBLISHED.get(code), 1)


@table("projection-markers")
def _marker_table(results: Indexed) -> Rows:
    """Markers round the entities of English development sentences, after translation. chrF compares the
    result, without its markers, with the pretrained translator's translation of the plain sentence.
    """
    yield "Target", "Markers", "Translator", "Sentences", "Pairs kept, %", "Sentences whole, %", "chrF"
    for (trial, test_set, _), found in sorted(results.items(), key=lambda item: (item[0][1], item[0][0])):
        if kept := found.get("pairs_kept"):
            shares = Score.of(kept, 1, 100), Score.of(found["sentences_whole"], 1, 100)
            code = test_set.partition("/")[2]
            yield code, *trial.split(", "), kept["count"], *shares, Score.of(found["chrf"], 1)
