"""The command that adds a language."""

from pathlib import Path
from typing import Annotated

import typer

from glotforge.progress import log
from pipelines.cli.options import WorkspaceOption, workspace_folder

app = typer.Typer()


@app.command()
def add_language(
    context: typer.Context,
    code: Annotated[str, typer.Argument(metavar="L")],
    dump: Annotated[Path | None, typer.Option(metavar="FILE", help="Read the wiki from this dump.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Add a language to glotforge.toml.

    It becomes a wiki, and a target too where the translator covers it. If the wiki has no rules for finding
    plots, they are drafted from the dump into languages/L.toml.
    """
    from glotforge.workspace import editing
    from glotforge.workspace.folder import Workspace
    from glotforge.workspace.new_language import draft_if_needed

    folder = workspace_folder(context, workspace)
    draft_if_needed(folder, code, dump)
    opened = Workspace.open(folder)
    if changed := editing.add_language(opened, code, dump):
        log.info(
            "Added %s to %s. `glotforge run` builds it; so does a running UI.",
            opened.language(code).code,
            ", ".join(changed),
        )
    else:
        log.info("There was nothing to add, so glotforge.toml is unchanged.")
