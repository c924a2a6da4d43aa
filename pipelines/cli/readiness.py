"""Commands that make sure of a run before it starts."""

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
