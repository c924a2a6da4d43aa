"""The report."""

from collections.abc import Iterator

from assets import corpus, entities, ordering, readability, translation
from assets.stage import Recipe, Stage, Work, stage
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.report.page import write_report
from glotforge.report.summary import summarise
from glotforge.workspace.folder import Workspace

# In an order in which they can be built. Training comes late, so that quick stages fail first.
REPORTED: tuple[Stage, ...] = (
    corpus.dumps,
    corpus.narratives,
    corpus.segmented_narratives,
    corpus.stories,
    corpus.corpus_statistics,
    readability.readability_model,
    readability.readability_metrics,
    readability.readability_scores,
    translation.translations,
    translation.code_switched_stories,
    entities.ner_source,
    entities.ner_silver,
    entities.ner_model,
    entities.ner_metrics,
    ordering.ordering_model,
    ordering.ordering_metrics,
)


def _reported(workspace: Workspace) -> list[Address]:
    return [address for reported in REPORTED for address in reported.addresses(workspace)]


def _recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    return Recipe(
        gathers=_reported(workspace),
        settings={
            "profile": settings.profile,
            "seed": settings.seed,
            "wikis": settings.wikis,
            "data.model_written": settings.data.model_written,
        },
        reads_accounts=True,
    )


@stage(
    _recipe,
    group="results",
    version=1,
    deps=[
        "corpus_statistics",
        "ordering_metrics",
        "ner_metrics",
        "readability_metrics",
        "readability_scores",
    ],
)
def report(work: Work) -> Iterator[Row]:
    """reports/index.html, with tables and plots, and the same figures in reports/metrics.json."""
    workspace = work.workspace
    summary = summarise(workspace, work.lake, _reported(workspace))
    for path in write_report(summary, workspace.report_folder):
        name = path.relative_to(workspace.root).as_posix()
        work.account.artifacts[name] = workspace.checksums.of(path)
        yield {"path": name, "sha256": work.account.artifacts[name]}
