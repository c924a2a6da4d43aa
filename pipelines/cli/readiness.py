"""Commands that make sure of a run before it starts."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import typer

from glotforge.util.progress import console, log, notice
from pipelines.cli.options import LanguagesOption, SelectOption, WorkspaceOption, open_workspace

app = typer.Typer()


@app.command()
def fetch(
    language: LanguagesOption = None, select: SelectOption = None, workspace: WorkspaceOption = Path()
) -> None:
    """Download all that a run needs, so that the run needs no network."""
    from glotforge.api import fetching
    from glotforge.build.plan import make_plan
    from glotforge.catalogue import STAGES

    opened = open_workspace(workspace)
    partitions = make_plan(STAGES, opened, language or (), select or (), force=False).covered
    if downloads := str(fetching.downloads_for(opened, partitions)):
        log.info("To download: roughly %s.", downloads)
    faults = 0
    for name, fault in fetching.fetch(opened, partitions):
        console.print(f"error: {name}: {fault}", style="red")
        faults += 1
    if faults:
        raise typer.Exit(1)
    if servers := [name for name, model in opened.settings.llm.models.items() if model.url]:
        notice(f"Whatever asks {', '.join(servers)} for a new answer must still reach that server.")
    log.info("All that the run needs is on this machine.")


@app.command()
def doctor(workspace: WorkspaceOption = Path()) -> None:
    """Try every configured model, device, server and file on a few examples. No table is written."""
    from glotforge.api.doctor import examine
    from glotforge.executors import choice
    from pipelines.runner import Stopped, stopping_by

    opened, states = open_workspace(workspace), Counter[str]()
    if opened.left_out_notice:
        notice(opened.left_out_notice)
    try:
        with (
            stopping_by(),
            choice.open_executor(opened.settings.compute, opened.cache_folder) as executor,
            closing(examine(opened, executor)) as verdicts,
        ):
            for name, state, detail in verdicts:
                typer.echo(f"{state:<8} {name}: {detail}")
                states[state] += 1
    except Stopped as stopped:
        raise typer.Exit(stopped.status) from None
    log.info("%d ok, %d skipped, %d failed.", states["ok"], states["skipped"], states["FAILED"])
    raise typer.Exit(1 if states["FAILED"] else 0)
