"""The command that adds a language."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from glotforge.formats.output import taking_turns
from glotforge.util.folders import require_outside_releases
from glotforge.util.progress import log
from pipelines.cli.options import WorkspaceOption, open_workspace

app = typer.Typer()


@app.command()
def add_language(
    code: Annotated[str, typer.Argument(metavar="L")],
    dump: Annotated[Path | None, typer.Option(metavar="FILE", help="Read the wiki from this dump.")] = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Add a language to glotforge.toml.

    It becomes a wiki, and a target too where the translator covers it. If the wiki has no rules for finding
    plots, they are drafted from the dump into languages/L.toml.
    """
    from glotforge.workspace import new_language

    folder = workspace.expanduser()
    require_outside_releases(folder)
    # The settings are read only once it is our turn. Where there is no folder, opening it says so.
    with taking_turns(folder) if folder.is_dir() else nullcontext():
        new_language.draft_if_needed(folder, code, dump)
        opened = open_workspace(folder)
        changed = new_language.add_language(opened, code, dump)
    if changed:
        code, keys = opened.language(code).code, ", ".join(changed)
        log.info("Added %s to %s. `glotforge run` builds it; so does a running UI.", code, keys)
    else:
        log.info("There was nothing to add, so glotforge.toml is unchanged.")
