"""The command that rates readability."""

from pathlib import Path
from typing import Annotated, Any

import typer

import glotforge
from pipelines.cli.options import (
    ColumnOption,
    LanguageOption,
    OutputOption,
    RowsArgument,
    WorkspaceOption,
)
from pipelines.cli.rows import extend_texts

app = typer.Typer()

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
