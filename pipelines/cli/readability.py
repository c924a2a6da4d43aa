"""The command that rates readability."""

from typing import TYPE_CHECKING, Any

import typer

import glotforge
from pipelines.cli.options import (
    LanguageOption,
    ModelOption,
    OutputOption,
    RowsArgument,
    WorkspaceOption,
    workspace_folder,
)
from pipelines.cli.rows import extend_rows, texts_of

if TYPE_CHECKING:
    from glotforge.formats.rows import Row

app = typer.Typer()


@app.command()
def rate(
    context: typer.Context,
    file: RowsArgument,
    language: LanguageOption,
    model: ModelOption = None,
    output: OutputOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Rate readability. Rows gain `readability` (1-6) and `cefr`."""

    def gains(rows: list["Row"]) -> list[dict[str, Any]]:
        ratings = glotforge.rate(
            texts_of(rows), language, model=model, workspace=workspace_folder(context, workspace)
        )
        return [rating._asdict() for rating in ratings]

    extend_rows(file, output, "text", gains)
