"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

WorkspaceOption = Annotated[
    Path | None, typer.Option("--workspace", "-w", metavar="DIR", help="The workspace. Default: this folder.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Where to write. Default: standard output."),
]
LanguageOption = Annotated[str, typer.Option("--language", "-l", metavar="L", help="A code such as de.")]
SourceOption = Annotated[str, typer.Option("--from", metavar="L", help="The source language's code.")]
TargetOption = Annotated[str, typer.Option("--to", metavar="L", help="The target language's code.")]
ModelOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="An experiment. Default: the task's default.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RowsArgument = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="JSON Lines, CSV or a spreadsheet with `text`, or one text a line."),
]


def remember_workspace(context: typer.Context, folder: Path | None) -> None:
    """Keep a -w that came before the command's name."""
    context.obj = folder


def workspace_folder(context: typer.Context, folder: Path | None) -> Path:
    """The -w after the command's name, or else the one before it, or else the current folder."""
    return folder or context.obj or Path()
