"""Commands that simplify text and score simplifications."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import glotforge
from pipelines.cli.options import (
    JsonOption,
    OutputOption,
)
from pipelines.cli.scores import Predicted, show_scores

if TYPE_CHECKING:
    pass

app = typer.Typer()
score_app = typer.Typer()


@score_app.command()
def simplification(
    source: Annotated[Path, typer.Argument(metavar="SOURCE")],
    predicted: Predicted,
    references: Annotated[list[Path], typer.Argument(metavar="REFERENCE...")],
    as_json: JsonOption = False,
    output: OutputOption = None,
) -> None:
    """SARI and BLEU of text files aligned by line."""
    show_scores(
        glotforge.score_simplification(source, predicted, references), {"sari": 2, "bleu": 2}, as_json, output
    )
