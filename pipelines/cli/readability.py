"""Commands that rate readability and score ratings."""

from pathlib import Path
from typing import Annotated, Any

import typer

import glotforge
from pipelines.cli.options import (
    ColumnOption,
    JsonOption,
    LanguageOption,
    OutputOption,
    RowsArgument,
    WorkspaceOption,
)
from pipelines.cli.rows import extend_texts
from pipelines.cli.scores import Against, Gold, Predicted, show_scores

app = typer.Typer()
score_app = typer.Typer()

RaterOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="An experiment, a formula such as length or flesch, an LLM in glotforge.toml, "
        "a trained model's folder, or a published checkpoint. Default: the default experiment.",
    ),
]
ExplainOption = Annotated[
    bool, typer.Option("--explain", help="Rows also gain `jargon`, a list of spans, and `jargon_finder`.")
]


@app.command()
def rate(
    file: RowsArgument,
    language: LanguageOption,
    model: RaterOption = None,
    explain: ExplainOption = False,
    column: ColumnOption = "text",
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Rate readability. Rows gain `readability` (1-6) and `cefr`."""

    def gains(texts: list[str]) -> list[dict[str, Any]]:
        from glotforge.api.readability import find_jargon

        # Jargon first, since it refuses some languages and rating is the slow part.
        jargon = find_jargon(texts, language, workspace=workspace) if explain else []
        gained = [
            rating._asdict() for rating in glotforge.rate(texts, language, model=model, workspace=workspace)
        ]
        for gain, (spans, finder) in zip(gained, jargon, strict=False):
            gain.update(jargon=[span._asdict() for span in spans], jargon_finder=finder)
        return gained

    extend_texts(file, output, column, gains)


@score_app.command()
def readability(
    gold: Gold,
    predicted: Predicted,
    as_json: JsonOption = False,
    output: OutputOption = None,
    against: Against = None,
) -> None:
    """Pearson, Spearman and macro F1 of levels from 1 to 6. Rows have `rating` or `readability`."""
    scores = glotforge.score_readability(gold, predicted, against=against)
    show_scores(scores, dict.fromkeys(("pearson", "spearman", "macro_f1"), 4), as_json, output)
