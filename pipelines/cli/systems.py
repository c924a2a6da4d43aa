"""The command that writes a task's test inputs."""

from pathlib import Path
from typing import Annotated

import typer

import glotforge
from pipelines.cli.options import OutputOption, WorkspaceOption

app = typer.Typer()


@app.command()
def inputs(
    task: Annotated[
        str, typer.Argument(metavar="TASK", help="ordering, ner, readability or simplification.")
    ],
    include_restricted: Annotated[
        bool,
        typer.Option(
            "--include-restricted", help="Also write test sets whose licence is not known to be open."
        ),
    ] = False,
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Write a task's test inputs without the answers, for your own system."""
    from glotforge.formats.rows import write_rows

    write_rows(
        glotforge.task_inputs(task, include_restricted=include_restricted, workspace=workspace), output
    )
