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
from pipelines.cli.scores import Against, Gold, Predicted, show_scores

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
    against: Against = None,
) -> None:
    """Kendall's tau and perfect-match ratio, stratified by length. Rows have `id` and `order`."""
    scores = glotforge.score_ordering(gold, predicted, against=against)
    show_scores(scores, {"tau": 4, "pmr": 2}, as_json, output)
