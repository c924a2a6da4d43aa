"""Arguments and options that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from glotforge.workspace.folder import Workspace


def _as_named(context: typer.Context, folder: Path) -> Path:
    """The library lets "." be no workspace, so a `-w .` is spelled out."""
    source = context.get_parameter_source("workspace")
    return Path.cwd() if folder == Path() and source and source.name == "COMMANDLINE" else folder


WorkspaceOption = Annotated[
    Path,
    typer.Option(
        "--workspace",
        "-w",
        metavar="DIR",
        help="The workspace. Default: this folder.",
        show_default=False,
        callback=_as_named,
    ),
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Where to write. Default: standard output."),
]
LanguageOption = Annotated[str, typer.Option("--language", "-l", metavar="L", help="A code such as de.")]
LanguagesOption = Annotated[
    list[str] | None, typer.Option("--language", "-l", metavar="L", help="Only this language. Repeatable.")
]
SelectOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ASSET",
        help="Only this asset, or one partition as 'stories[es]', and what it needs. Repeatable.",
    ),
]
SourceOption = Annotated[str, typer.Option("--from", metavar="L", help="The source language's code.")]
TargetOption = Annotated[str, typer.Option("--to", metavar="L", help="The target language's code.")]
ModelOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="An experiment, or a trained model's folder. Default: the task's default."
    ),
]
TranslatorOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="An NLLB or T5, one of [translators], or file.py:function. Default: the workspace's.",
    ),
]
ColumnOption = Annotated[str, typer.Option(metavar="NAME", help="The column or field to read.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RowsArgument = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="JSON Lines, CSV or a spreadsheet with `text`, or one text a line."),
]


def open_workspace(folder: Path) -> "Workspace":
    """Importing the stages takes a second, which --help and the commands on files should not wait for."""
    from glotforge import catalogue

    return catalogue.open_workspace(folder)
