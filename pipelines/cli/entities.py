"""Commands that project and score labelled spans."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import glotforge
from glotforge.progress import notice
from pipelines.cli.options import (
    JsonOption,
    OutputOption,
    SourceOption,
    TargetOption,
    WorkspaceOption,
    workspace_folder,
)
from pipelines.cli.scores import Gold, Predicted, show_scores

if TYPE_CHECKING:
    pass

app = typer.Typer()
score_app = typer.Typer()


@app.command()
def project(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="SOURCE", help="Labelled sentences, in CoNLL format.")],
    source: SourceOption,
    target: TargetOption,
    onto: Annotated[
        Path | None,
        typer.Option("--target", metavar="FILE", help="Label these tokens instead of translating."),
    ] = None,
    method: Annotated[str, typer.Option(metavar="M", help="The method: codec.")] = "codec",
    output: OutputOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Carry labels onto translations. CoNLL in, CoNLL out."""
    from glotforge.formats.conll import read_conll, write_conll

    def projected() -> Iterator[glotforge.LabelledSentence]:
        sentences = read_conll(file)
        templates = None if onto is None else [given.tokens for given in read_conll(onto, labelled=False)]
        folder = workspace_folder(context, workspace)
        results = glotforge.project(sentences, source, target, method, onto=templates, workspace=folder)
        for number, (sentence, result) in enumerate(zip(sentences, results, strict=True), 1):
            if not result.sentence.tokens:
                notice(f"Sentence {number} is written untranslated ({result.problem}). Do not train on it.")
            elif result.problem:
                notice(f"Sentence {number} lacks some of its spans ({result.problem}). Do not train on it.")
            yield result.sentence if result.sentence.tokens else sentence

    write_conll(projected(), output)


@score_app.command()
def ner(gold: Gold, predicted: Predicted, as_json: JsonOption = False, output: OutputOption = None) -> None:
    """Entity precision, recall and F1 of two CoNLL files."""
    show_scores(
        glotforge.score_ner(gold, predicted), dict.fromkeys(("precision", "recall", "f1"), 6), as_json, output
    )
