"""The report as a stage."""

from collections.abc import Iterator

from glotforge.build import BuildContext, Inputs, stage
from glotforge.build.status import all_partitions, inputs_of, statuses
from glotforge.lake.schema import TEXT, Row, TableSpec, schema_of
from glotforge.languages import known_languages
from glotforge.tasks.registry import TASKS
from glotforge.workspace.folder import Workspace

REPORTED = {reported.name: reported for task in TASKS for reported in task.stages}
REPORT_TABLE = TableSpec(schema_of(path=TEXT, sha256=TEXT))
_STALE = "stale partitions"


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    def stale() -> list[str]:
        found = statuses(REPORTED, workspace).items()
        return [str(partition) for partition, status in found if status.commit and status.state == "stale"]

    partitions = all_partitions(REPORTED, workspace)
    read = {code for one in partitions for code in inputs_of(REPORTED, one, workspace).languages}
    return Inputs(
        gathers=partitions,
        settings=list(type(workspace.settings).model_fields),
        # The last good rows of a failed stage may be in a language that the settings no longer name.
        languages=sorted({*read, *known_languages()}),
        language_keys=("name", "script", "spaces"),
        values={_STALE: stale},
        reads_statistics=True,
    )


@stage(_inputs, version=6, deps=list(REPORTED))
def report(context: BuildContext) -> Iterator[Row]:
    """reports/index.html, its figures in reports/metrics.json, and LaTeX and CSV in reports/tables."""
    from glotforge.report.page import write_report
    from glotforge.report.summary import summarise

    workspace = context.workspace
    summary = summarise(workspace, context.inputs.gathers, stale=context.value(_STALE))
    context.record_files(write_report(summary, workspace.report_folder))
    return ({"path": name, "sha256": checksum} for name, checksum in context.statistics.artifacts.items())
