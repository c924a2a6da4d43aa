"""Commands that order sentences and score orders."""

from pathlib import Path
from typing import Annotated, Any

import typer

import glotforge
from glotforge.formats.row import Row
from pipelines.cli.options import (
    ColumnOption,
    JsonOption,
    ModelOption,
    OutputOption,
    WorkspaceOption,
)
from pipelines.cli.rows import extend_rows
from pipelines.cli.scores import Gold, Predicted, show_scores

app = typer.Typer()
score_app = typer.Typer()


@app.command()
def order(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Rows with a list of `sentences`.")],
    model: ModelOption = None,
    column: ColumnOption = "sentences",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Order shuffled sentences. Rows gain `order`: indexes, first to last."""

    def gains(rows: list[Row]) -> list[dict[str, Any]]:
        from glotforge.api.ordering import check_story

        stories = [row.texts(column) for row in rows]
        for row, story in zip(rows, stories, strict=True):
            check_story(story, f"{row.place}: the story")
        orders = glotforge.order(stories, model=model, workspace=workspace)
        return [{column: story, "order": found} for story, found in zip(stories, orders, strict=True)]

    extend_rows(file, output, column, gains)


@score_app.command()
def ordering(
    gold: Gold,
    predicted: Predicted,
    as_json: JsonOption = False,
    output: OutputOption = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Another system's predictions, for a paired test.")
    ] = None,
) -> None:
    """Kendall's tau and perfect-match ratio, stratified by length. Rows have `id` and `order`."""
    digits = {"tau": 4, "pmr": 2}
    if against is not None:
        digits |= {"tau_gain": 4, "tau_p": 4, "pmr_gain": 2, "pmr_p": 4}
    show_scores(glotforge.score_ordering(gold, predicted, against=against), digits, as_json, output)
