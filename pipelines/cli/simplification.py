"""Commands that simplify text and score simplifications."""

from pathlib import Path
from typing import Annotated, Any

import typer

import glotforge
from pipelines.cli.options import (
    ColumnOption,
    JsonOption,
    ModelOption,
    OutputOption,
    RowsArgument,
    WorkspaceOption,
)
from pipelines.cli.rows import extend_texts
from pipelines.cli.scores import Against, Predicted, show_scores

app = typer.Typer()
score_app = typer.Typer()


@app.command()
def simplify(
    file: RowsArgument,
    language: Annotated[
        str | None, typer.Option("--language", "-l", metavar="L", help="Such as de. Default: identified.")
    ] = None,
    model: ModelOption = None,
    column: ColumnOption = "text",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Simplify texts with a trained model. Rows gain `simplified`."""
    from glotforge.api.simplification import simplify as simplify_texts

    def gains(texts: list[str]) -> list[dict[str, Any]]:
        found = simplify_texts(texts, language, model=model, workspace=workspace)
        return [{"simplified": text} for text in found]

    extend_texts(file, output, column, gains)


@score_app.command()
def simplification(
    source: Annotated[Path, typer.Argument(metavar="SOURCE")],
    predicted: Predicted,
    references: Annotated[list[Path], typer.Argument(metavar="REFERENCE...")],
    as_json: JsonOption = False,
    output: OutputOption = None,
    against: Against = None,
) -> None:
    """SARI and BLEU of text files aligned by line."""
    scores = glotforge.score_simplification(source, predicted, references, against=against)
    show_scores(scores, {"sari": 2, "bleu": 2}, as_json, output)
