"""The report."""

from collections.abc import Iterator

from assets import (
    books,
    corpus,
    entities,
    llm_ordering,
    ordering,
    projection,
    readability,
    simplification,
    translation,
)
from assets.stage import Recipe, Stage, Work, stage
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.report.page import write_report
from glotforge.report.summary import summarise
from glotforge.workspace.folder import Workspace

# In an order in which they can be built. Training comes late, so that quick stages fail first.
REPORTED: tuple[Stage, ...] = tuple(
    reported
    for module in (
        corpus,
        translation,
        books,
        readability,
        projection,
        entities,
        simplification,
        ordering,
        llm_ordering,
    )
    for reported in module.STAGES
)
_READ_BY_OTHERS = {name for reported in REPORTED for name in reported.deps}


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
            "data.licence": settings.data.licence,
        },
        reads_accounts=True,
    )


@stage(
    _recipe,
    group="results",
    version=3,
    deps=[reported.name for reported in REPORTED if reported.name not in _READ_BY_OTHERS],
)
def report(work: Work) -> Iterator[Row]:
    """reports/index.html, with tables and plots, and the same figures in reports/metrics.json."""
    workspace = work.workspace
    summary = summarise(workspace, work.lake, _reported(workspace))
    for path in write_report(summary, workspace.report_folder):
        name = path.relative_to(workspace.root).as_posix()
        work.account.artifacts[name] = workspace.checksums.of(path)
        yield {"path": name, "sha256": work.account.artifacts[name]}
