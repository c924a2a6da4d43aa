"""Commands that run one stage on a user's own files."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import glotforge
from glotforge.progress import notice
from pipelines.cli.options import (
    LanguageOption,
    ModelOption,
    OutputOption,
    RowsArgument,
    SourceOption,
    TargetOption,
    WorkspaceOption,
    workspace_folder,
)

if TYPE_CHECKING:
    from glotforge.formats.rows import Row

app = typer.Typer()


def _extend_rows(
    file: Path, output: Path | None, field: str, gains: Callable[[list["Row"]], Iterable[Mapping[str, Any]]]
) -> None:
    """Write each row with what it gains. The output is opened first, so that a bad path costs no work."""
    from glotforge.formats.rows import stream_rows, write_rows

    def extended() -> Iterator[dict[str, Any]]:
        rows = list(stream_rows(file, [field]))
        for row, gain in zip(rows, gains(rows), strict=True):
            yield {**row, **gain}

    write_rows(extended(), output)


def _texts(rows: list["Row"]) -> list[str]:
    return [row["text"] for row in rows]


@app.command()
def extract(
    context: typer.Context,
    dumps: Annotated[
        list[Path], typer.Argument(metavar="DUMP...", help="MediaWiki XML: plain, gzip or bzip2.")
    ],
    language: LanguageOption,
    engine: Annotated[str, typer.Option(metavar="local|spark")] = "local",
    output: OutputOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Take the first paragraph of each plot from Wikipedia dumps."""
    from glotforge.formats.rows import write_rows

    folder = workspace_folder(context, workspace)
    write_rows(glotforge.extract(dumps, language, engine, workspace=folder), output)


@app.command()
def segment(
    context: typer.Context,
    file: RowsArgument,
    language: LanguageOption,
    output: OutputOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Split texts into sentences. Rows gain `sentences`."""

    def gains(rows: list["Row"]) -> list[dict[str, Any]]:
        found = glotforge.segment(_texts(rows), language, workspace=workspace_folder(context, workspace))
        return [{"sentences": sentences} for sentences in found]

    _extend_rows(file, output, "text", gains)


@app.command()
def translate(
    context: typer.Context,
    file: RowsArgument,
    source: SourceOption,
    target: TargetOption,
    output: OutputOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Translate texts. Rows gain `translation`."""

    def gains(rows: list["Row"]) -> list[dict[str, Any]]:
        texts = glotforge.translate(
            _texts(rows), source, target, workspace=workspace_folder(context, workspace)
        )
        return [{"translation": text} for text in texts]

    _extend_rows(file, output, "text", gains)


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
            _texts(rows), language, model=model, workspace=workspace_folder(context, workspace)
        )
        return [rating._asdict() for rating in ratings]

    _extend_rows(file, output, "text", gains)


@app.command()
def order(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Rows with a list of `sentences`.")],
    model: ModelOption = None,
    output: OutputOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Order shuffled sentences. Rows gain `order`: indexes, first to last."""

    def gains(rows: list["Row"]) -> list[dict[str, Any]]:
        stories = [row.texts("sentences") for row in rows]
        orders = glotforge.order(stories, model=model, workspace=workspace_folder(context, workspace))
        return [{"sentences": story, "order": found} for story, found in zip(stories, orders, strict=True)]

    _extend_rows(file, output, "sentences", gains)
