"""Simplification: each system's scores and change in readability, and the corpora."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from glotforge.config.corpora import CORPORA
from glotforge.config.simplification import BASELINES
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.stats.results import WHOLE
from glotforge.stats.tables import NOT_RUN, Cell, Score, Table, count
from glotforge.tasks.simplification import published
from glotforge.tasks.simplification.evaluation import (
    LLM_PREFIX,
    PROMPTED,
    RATED,
    RATED_UNCALIBRATED,
    REFERENCE,
)
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import corpus_source

TITLE = "Simplification"

Summary = dict[str, Any]
Results = dict[tuple[str, str, str], dict[str, Any]]
"""By corpus, system and subset, then by metric."""


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    corpora: dict[str, dict[str, Any]] = {}
    for row in lake.rows(PartitionId("simplification_pairs")):
        if row["corpus"] not in corpora:
            corpora[row["corpus"]] = {key: row[key] for key in ("language", "layout")}
            corpora[row["corpus"]]["licence"] = corpus_source(row["corpus"], row["licence"]).licence
            corpora[row["corpus"]] |= {"train": 0, "validation": 0, "test": 0}
        corpora[row["corpus"]][row["split"]] += 1
    return {
        "simplification": lake.sorted_rows(PartitionId("simplification_metrics")),
        "simplification_corpora": dict(sorted(corpora.items())),
    }


def view(summary: Summary) -> dict[str, Any]:
    """What the template shows."""
    results: Results = defaultdict(dict)
    for row in summary["simplification"]:
        results[row["test_set"], row["experiment"], row["subset"]][row["metric"]] = row
    models = {row["experiment"]: row for row in summary["experiments"] if row["task"] == "simplification"}
    default = next((name for name, row in models.items() if row["default"]), None)
    headline = results.get(("asset", default or "", WHOLE), {}).get("sari")
    shown = (summary["simplification_corpora"], dict(results), models)
    return {
        "headlines": [("SARI, ASSET", Score.of(headline, 1), f"{count(headline['count'])} test sentences")]
        if headline
        else [],
        "scores": _score_table(*shown, WHOLE),
        "prompted": _score_table(*shown, PROMPTED),
        "has_llms": any(system.startswith(LLM_PREFIX) for _, system, _ in results),
        "readability": _readability_table(*shown),
        "corpora": _corpus_table(summary["simplification_corpora"]),
    }


def _systems(results: Results, models: Summary) -> list[str]:
    llms = sorted({system for _, system, _ in results if system.startswith(LLM_PREFIX)})
    return [*BASELINES, *models, *llms]


def _score_table(corpora: Summary, results: Results, models: Summary, subset: str) -> Table:
    columns = ["Corpus", "System", "Training", "Sentences", "SARI", "SARI, published", "BLEU"]
    columns += ["Unchanged, %", "Rejected, %", "Failed"]
    rows = list(_score_rows(corpora, results, models, subset))
    if subset == PROMPTED:
        caption = "The same on the sentences that the LLMs were given, so that all systems can be compared."
        return Table("simplification-prompted", caption, columns, rows)
    caption = (
        "SARI and BLEU from 0 to 100, with 95% intervals. Copying scores well on BLEU, so SARI comes first. "
        "A failed sentence counts as unchanged for SARI and as empty for BLEU. Outputs that the check "
        "against the source rejects are scored as written. Published figures are MultiSim's, on its "
        "whole test sets; beside a model stands that of its fine-tuned mT5."
    )
    return Table("simplification", caption, columns, rows)


def _score_rows(corpora: Summary, results: Results, models: Summary, subset: str) -> Iterator[list[Cell]]:
    for corpus, about in corpora.items():
        if (corpus, "identity", subset) not in results:
            continue
        for system in _systems(results, models):
            start: list[Cell] = [f"{corpus} ({about['language']})", system]
            if scores := results.get((corpus, system, subset)):
                known = published.SARI.get((corpus, published.FINE_TUNED if system in models else system))
                yield [
                    *start,
                    _training(corpus, corpora, models[system]) if system in models else None,
                    scores["sari"]["count"],
                    Score.of(scores["sari"], 2),
                    Score(known, 2) if known and subset == WHOLE else None,
                    Score.of(scores["bleu"], 1),
                    Score.of(scores["unchanged"], 0),
                    Score.of(scores["rejected"], 0) if "rejected" in scores else None,
                    int(scores["failed"]["value"]),
                ]
            elif system in models and models[system]["default"]:
                yield [*start, None, None, NOT_RUN, None, NOT_RUN, None, None, None]


def _training(corpus: str, corpora: Summary, model: Summary) -> str:
    seen = [source["source"] for source in model["examples"] if source["count"]]
    if corpus in seen:
        return "joint" if len(seen) > 1 else "single corpus"
    languages = {corpora[name]["language"] for name in seen if name in corpora}
    return "same language" if corpora[corpus]["language"] in languages else "zero-shot"


def _readability_table(corpora: Summary, results: Results, models: Summary) -> Table:
    systems = [*(system for system in _systems(results, models) if system != "identity"), REFERENCE]
    rows: list[list[Cell]] = []
    for corpus, about in corpora.items():
        for subset in (RATED, RATED_UNCALIBRATED):
            changes = [
                results.get((corpus, system, subset), {}).get("readability_change") for system in systems
            ]
            if reference := changes[-1]:
                name = f"{corpus} ({about['language']}){'' if subset == RATED else '*'}"
                rows.append(
                    [name, reference["count"], *(Score.of(change, 2) or NOT_RUN for change in changes)]
                )
    caption = (
        "Mean change in the default rater's level (1 to 6) from source to output; below zero is easier. "
        "The reference is each sentence's first. * The rater was neither trained nor tested in this language."
    )
    return Table("simplification-readability", caption, ["Corpus", "Sentences", *systems], rows)


def _corpus_table(corpora: Summary) -> Table:
    rows: list[list[Cell]] = []
    for name in [*corpora, *(name for name in CORPORA if name not in corpora)]:
        listed = CORPORA.get(name)
        about = corpora.get(name) or CORPORA[name].model_dump(include={"language", "licence"})
        origin = [listed.credit, listed.access] if listed else [None, "your own"]
        loaded = [about.get("layout", "not loaded"), *map(about.get, ("train", "validation", "test"))]
        rows.append(
            [name, about["language"], *origin, corpus_source(name, about["licence"]).licence, *loaded]
        )
    columns = ["Corpus", "Language", "By", "Access", "Licence", "Layout", "Train", "Validation", "Test"]
    return Table("simplification-corpora", "Complex sentences in each split.", columns, rows)
