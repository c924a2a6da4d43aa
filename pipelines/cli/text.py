"""Commands that extract, split and translate text."""

from pathlib import Path
from typing import Annotated, Any

import typer

import glotforge
from pipelines.cli.options import (
    ColumnOption,
    LanguageOption,
    OutputOption,
    RowsArgument,
    SourceOption,
    TargetOption,
    TranslatorOption,
    WorkspaceOption,
)
from pipelines.cli.rows import extend_texts

app = typer.Typer()


@app.command()
def extract(
    dumps: Annotated[
        list[Path], typer.Argument(metavar="DUMP...", help="MediaWiki XML: plain, gzip or bzip2.")
    ],
    language: LanguageOption,
    engine: Annotated[str, typer.Option(metavar="local|spark")] = "local",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Take the first paragraph of each plot from Wikipedia dumps."""
    from glotforge.formats.rows import write_rows

    write_rows(glotforge.extract(dumps, language, engine, workspace=workspace), output)


@app.command()
def segment(
    file: RowsArgument,
    language: LanguageOption,
    column: ColumnOption = "text",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Split texts into sentences. Rows gain `sentences`."""

    def gains(texts: list[str]) -> list[dict[str, Any]]:
        found = glotforge.segment(texts, language, workspace=workspace)
        return [{"sentences": sentences} for sentences in found]

    extend_texts(file, output, column, gains)


@app.command()
def translate(
    file: RowsArgument,
    source: SourceOption,
    target: TargetOption,
    model: TranslatorOption = None,
    keep_faulty: Annotated[
        bool,
        typer.Option("--keep-faulty", help="Keep translations that fail the check against their source."),
    ] = False,
    column: ColumnOption = "text",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Translate texts. Rows gain `translation`."""

    def gains(texts: list[str]) -> list[dict[str, Any]]:
        found = glotforge.translate(
            texts, source, target, model=model, workspace=workspace, keep_faulty=keep_faulty
        )
        return [{"translation": text} for text in found]

    extend_texts(file, output, column, gains)


@app.command()
def to_translate(
    target: TargetOption,
    source: SourceOption = "en",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Write the sentences that the workspace needs translated, and check those that have been."""
    from glotforge.api.to_translate import write_to_translate

    write_to_translate(source, target, output, workspace)
