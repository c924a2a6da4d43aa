"""Simplification: each system's scores and change in readability, and the corpora."""

from typing import Any

from glotforge.config.corpora import CORPORA
from glotforge.config.simplification import BASELINES
from glotforge.lake.commits import PartitionId
from glotforge.stats.leaderboards import models_of, paired_tests
from glotforge.stats.results import WHOLE, Indexed, indexed
from glotforge.stats.tables import NOT_APPLICABLE, Missing, Rows, Score, scores_of, table
from glotforge.tasks.simplification.evaluation import (
    LLM_PREFIX,
    PROMPTED,
    RATED,
    RATED_UNCALIBRATED,
    REFERENCE,
)
from glotforge.tasks.simplification.report.leaderboard import ASSET, headline, sari_table
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import corpus_source

TITLE = "Simplification"

Summary = dict[str, Any]


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    corpora: dict[str, dict[str, Any]] = {}
    for row in workspace.lake.rows(PartitionId("simplification_pairs")):
        if row["corpus"] not in corpora:
            corpora[row["corpus"]] = {key: row[key] for key in ("language", "layout")}
            corpora[row["corpus"]]["licence"] = corpus_source(row["corpus"], row["licence"]).licence
            corpora[row["corpus"]] |= {"train": 0, "validation": 0, "test": 0}
        corpora[row["corpus"]][row["split"]] += 1
    return {
        "simplification": workspace.lake.sorted_rows(PartitionId("simplification_metrics")),
        "simplification_corpora": dict(sorted(corpora.items())),
    }


def view(summary: Summary) -> dict[str, Any]:
    """What the template shows."""
    results = indexed(summary["simplification"])
    models, corpora = models_of(summary, "simplification"), summary["simplification_corpora"]
    shown = (corpora, results, models)
    return {
        "headlines": [headline(summary)],
        "leaderboards": {"sari": sari_table(summary)},
        "paired": paired_tests("simplification-paired-tests", [ASSET], summary["simplification"], "sari"),
        "scores": _score_table(*shown),
        "prompted": _prompted_table(*shown),
        "has_llms": any(system.startswith(LLM_PREFIX) for system, _, _ in results),
        "readability": _readability_table(*shown),
        "corpora": _corpus_table(summary["simplification_corpora"]),
    }


def _systems(results: Indexed, models: Summary) -> list[str]:
    llms = sorted({system for system, _, _ in results if system.startswith(LLM_PREFIX)})
    return [*BASELINES, *models, *llms]


@table("simplification-scores", ASSET)
def _score_table(corpora: Summary, results: Indexed, models: Summary) -> Rows:
    """SARI and BLEU from 0 to 100, with 95% intervals. Copying scores well on BLEU, so SARI comes first.
    A failed sentence counts as unchanged for SARI and as empty for BLEU. Outputs that the check
    against the source rejects are scored as written.
    """
    return _score_rows(corpora, results, models, WHOLE)


@table("simplification-prompted", ASSET)
def _prompted_table(corpora: Summary, results: Indexed, models: Summary) -> Rows:
    """The same on the sentences that the LLMs were given, so that all systems can be compared."""
    return _score_rows(corpora, results, models, PROMPTED)


def _score_rows(corpora: Summary, results: Indexed, models: Summary, subset: str) -> Rows:
    yield "Corpus", "System", "SARI", "BLEU", "Unchanged, %", "Rejected, %", "Failed", "Sentences", "Training"
    for corpus, about in corpora.items():
        for system in _systems(results, models):
            if found := results.get((system, corpus, subset)):
                scores = scores_of(found, "sari", "bleu", "unchanged", "rejected")
                counts = round(found["failed"]["value"]), found["sari"]["count"]
                is_trained = system in models and models[system]["examples"]
                training = _training(corpus, corpora, models[system]) if is_trained else "none here"
                yield f"{corpus} ({about['language']})", system, *scores, *counts, training


def _training(corpus: str, corpora: Summary, model: Summary) -> str:
    seen = [source["source"] for source in model["examples"] if source["count"]]
    if corpus in seen:
        return "joint" if len(seen) > 1 else "single corpus"
    languages = {corpora[name]["language"] for name in seen if name in corpora}
    return "same language" if corpora[corpus]["language"] in languages else "zero-shot"


@table("simplification-readability", ASSET)
def _readability_table(corpora: Summary, results: Indexed, models: Summary) -> Rows:
    """Mean change in the default rater's level (1 to 6) from source to output; below zero is easier. The
    reference is each sentence's first. * The rater was neither trained nor tested in this language.
    """
    systems = [*(system for system in _systems(results, models) if system != "identity"), REFERENCE]
    yield "Corpus", "Sentences", *systems
    for corpus, about in corpora.items():
        for subset, mark in ((RATED, ""), (RATED_UNCALIBRATED, "*")):
            found = (results.get((system, corpus, subset), {}) for system in systems)
            changes = [scores.get("readability_change") for scores in found]
            if reference := changes[-1]:
                name = f"{corpus} ({about['language']}){mark}"
                yield (
                    name,
                    reference["count"],
                    *(Score.of(change, Missing("not tested")) for change in changes),
                )


@table("simplification-corpora")
def _corpus_table(corpora: Summary) -> Rows:
    """Complex sentences in each split."""
    yield "Corpus", "Language", "By", "Access", "Licence", "Layout", "Train", "Validation", "Test"
    for name in {**corpora, **CORPORA}:
        listed = CORPORA.get(name)
        about = corpora.get(name) or CORPORA[name].model_dump(include={"language", "licence"})
        origin = [listed.credit, listed.access] if listed else [NOT_APPLICABLE, "your own"]
        loaded = [about.get(key, Missing("not loaded")) for key in ("layout", "train", "validation", "test")]
        yield name, about["language"], *origin, corpus_source(name, about["licence"]).licence, *loaded
