"""Commands that make, build and inspect a workspace."""

import json
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from glotforge.formats.output import open_output
from glotforge.util.errors import ConfigError
from glotforge.util.progress import console, log, notice
from pipelines.cli.options import (
    JsonOption,
    LanguagesOption,
    OutputOption,
    SelectOption,
    WorkspaceOption,
    open_workspace,
)

app = typer.Typer()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    profile: Annotated[
        str | None, typer.Option(metavar="P", help="sample, cpu, paper or masakhaner. Default: paper.")
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="D", help="Take dumps and data sets from here, and download none.")
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="EXPORT", help="Take the settings from this export, to rebuild it."),
    ] = None,
) -> None:
    """Make a workspace."""
    from glotforge.workspace.creation import create_workspace

    if source is None:
        create_workspace(folder, "paper" if profile is None else profile, data_dir)
    elif profile:
        raise typer.BadParameter("an export has its own settings. Leave out --profile.", param_hint="--from")
    else:
        from glotforge.publish.reproducing import workspace_from

        typer.echo("\n".join(workspace_from(source, folder, data_dir)))
    workspace = open_workspace(folder)
    log.info("Wrote %s.", folder / "glotforge.toml")
    if workspace.left_out_notice:
        notice(workspace.left_out_notice)
    from glotforge.api.fetching import describe_plan
    from glotforge.build.plan import make_plan
    from glotforge.catalogue import STAGES

    with suppress(ConfigError):  # With no input for any wiki, which has just been said, there is no plan.
        typer.echo(describe_plan(workspace, make_plan(STAGES, workspace, (), (), force=False)))
    first = (
        "set download.contact in that file, then "
        if any(map(workspace.downloads_wiki, workspace.wikis))
        else ""
    )
    log.info("Next: %sglotforge run -w %s", first, shlex.quote(str(folder)))


@app.command()
def run(
    language: LanguagesOption = None,
    select: SelectOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Recompute the selection even if it is fresh.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", metavar="N", min=1, max=256, help="Partitions to build at once."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would run and why. Build and download nothing.")
    ] = False,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Materialise what is stale."""
    from glotforge.catalogue import STAGES

    opened = open_workspace(workspace)
    if dry_run:
        from glotforge.api.fetching import describe_plan
        from glotforge.build.plan import make_plan
        from pipelines.cli.status_table import plan_table

        plan = make_plan(STAGES, opened, language or (), select or (), force)
        typer.echo(plan_table(plan))
        if plan.steps:
            typer.echo(describe_plan(opened, plan))
        return
    from pipelines import runner

    try:
        with runner.stopping_by():
            outcome = runner.run(opened, language or (), select or (), force, jobs=jobs)
    except runner.Stopped as stopped:
        with suppress(OSError):  # The terminal may be what has gone.
            notice("Interrupted. Every table is at its last good version; run again to go on.")
        raise typer.Exit(stopped.status) from None
    if outcome.blocked:
        notice(f"Not built, because what they need failed: {', '.join(map(str, outcome.blocked))}.")
    for failure in outcome.failures:
        console.print(f"error: {failure}", style="red")
    if not outcome.built and not outcome.failures:
        log.info("Everything selected is fresh. Nothing was written.")
    report = opened.report_folder / "index.html"
    if report.is_file() and (not select or "report" in select):
        typer.echo(f"Report: {report}")
    raise typer.Exit(1 if outcome.failures else 0)


@app.command()
def ui(
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535)] = 3000,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Open Dagster's UI and daemon, on loopback."""

    opened = open_workspace(workspace)
    from pipelines.ui import serve

    serve(opened, port)


@app.command()
def status(
    as_json: JsonOption = False,
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Show each partition's version and rows, and why it is stale."""
    from glotforge.build.status import statuses
    from glotforge.catalogue import STAGES
    from pipelines.cli.status_table import as_records, as_table

    opened = open_workspace(workspace)
    if opened.left_out_notice:
        notice(opened.left_out_notice)
    states = statuses(STAGES, opened)
    text = json.dumps(as_records(states), indent=2, ensure_ascii=False) if as_json else as_table(states)
    with open_output(output) as file:
        print(text, file=file)
