"""Commands that project, tag, convert and score labelled spans."""

from pathlib import Path
from typing import Annotated

import typer

from pipelines.cli.options import (
    ColumnOption,
    JsonOption,
    LanguageOption,
    OutputOption,
    SourceOption,
    TargetOption,
    TranslatorOption,
    WorkspaceOption,
)
from pipelines.cli.scores import Against, Gold, Predicted, show_scores

app = typer.Typer()
score_app = typer.Typer()

_FORMATS = "bio, iob1, bioes, bilou, jsonl, squad, hf-ner or hf-qa"
Labelled = Annotated[
    Path, typer.Argument(metavar="SOURCE", help="Labelled text: CoNLL, JSON Lines or SQuAD.")
]
FormatOption = Annotated[
    str | None,
    typer.Option("--format", metavar="F", help=f"{_FORMATS}. Default: as the input; CoNLL in bio."),
]
LayoutOption = Annotated[
    bool,
    typer.Option("--keep-layout", help="In CoNLL, keep comments, -DOCSTART- and other columns."),
]


@app.command()
def project(
    file: Labelled,
    source: SourceOption,
    target: TargetOption,
    onto: Annotated[
        Path | None, typer.Option("--target", metavar="FILE", help="Label this text instead of translating.")
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(metavar="M", help="codec, easyproject, align or fused. Default: projection.method."),
    ] = None,
    translator: TranslatorOption = None,
    format_name: FormatOption = None,
    keep_layout: LayoutOption = False,
    drop_failed: Annotated[
        bool, typer.Option("--drop-failed", help="Leave out what could not be projected, unmarked.")
    ] = False,
    min_confidence: Annotated[
        float | None, typer.Option(metavar="X", help="With fused, a span below this counts as lost.")
    ] = None,
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Project entities, events or answers onto translations."""
    from glotforge.api.labelled import project_file

    project_file(
        file,
        source,
        target,
        method,
        onto=onto,
        output=output,
        translator=translator,
        format=format_name,
        keep_layout=keep_layout,
        drop_failed=drop_failed,
        min_confidence=min_confidence,
        workspace=workspace,
    )


@app.command()
def tag(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="CoNLL, rows with `text`, or one text a line.")
    ],
    language: LanguageOption,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="An experiment, a folder or a hub model. Default: the task's."),
    ] = None,
    column: ColumnOption = "text",
    llm: Annotated[str | None, typer.Option(metavar="NAME", help="Ask this language model instead.")] = None,
    translate_test: Annotated[
        str | None, typer.Option(metavar="M", help="Tag in English, and project back with this method.")
    ] = None,
    english: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own translations, for --translate-test.")
    ] = None,
    ensemble: Annotated[
        bool, typer.Option("--ensemble", help="Join translate-test with direct tagging.")
    ] = False,
    translator: TranslatorOption = None,
    format_name: FormatOption = None,
    keep_layout: LayoutOption = False,
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Find entities: people, organisations and places, or the tagger's own types."""
    from glotforge.api.ner import tag_file

    tag_file(
        file,
        language,
        model=model,
        column=column,
        llm=llm,
        translate_test=translate_test,
        english=english,
        ensemble=ensemble,
        output=output,
        translator=translator,
        format=format_name,
        keep_layout=keep_layout,
        workspace=workspace,
    )


@app.command()
def convert(
    file: Labelled,
    format_name: Annotated[str, typer.Option("--format", metavar="F", help=f"{_FORMATS}.")],
    classes: Annotated[
        str, typer.Option(metavar="TAGS", help="What class numbers mean, in order: O,B-PER,I-PER.")
    ] = "",
    tag_column: Annotated[
        int | None,
        typer.Option(metavar="N", help="The CoNLL column to read, from 1. It may hold bare labels."),
    ] = None,
    offsets: Annotated[
        str | None,
        typer.Option(metavar="UNIT", help="What offsets count: characters, utf16, bytes or tokens."),
    ] = None,
    output: OutputOption = None,
) -> None:
    """Write labelled text in another format or tagging scheme."""
    from glotforge.api.labelled import convert_file

    names = classes.replace(",", " ").split()
    convert_file(file, format_name, output=output, classes=names, tag_column=tag_column, offsets=offsets)


@score_app.command()
def ner(
    gold: Gold,
    predicted: Predicted,
    as_json: JsonOption = False,
    output: OutputOption = None,
    against: Against = None,
) -> None:
    """Span precision, recall and F1 of two CoNLL or JSON Lines files."""
    from glotforge.api.scoring.ner import score_ner

    show_scores(
        score_ner(gold, predicted, against=against),
        dict.fromkeys(("precision", "recall", "f1"), 6),
        as_json,
        output,
    )


@score_app.command()
def qa(
    gold: Gold,
    predicted: Predicted,
    as_json: JsonOption = False,
    output: OutputOption = None,
    against: Against = None,
) -> None:
    """Exact match and F1 of answers, as in SQuAD 1.1 and 2.0."""
    from glotforge.api.scoring.qa import score_qa

    show_scores(score_qa(gold, predicted, against=against), {"exact_match": 2, "f1": 2}, as_json, output)


@score_app.command()
def events(
    gold: Gold,
    predicted: Predicted,
    as_json: JsonOption = False,
    output: OutputOption = None,
    against: Against = None,
) -> None:
    """Trigger and argument F1 of two JSON Lines files."""
    from glotforge.api.scoring.events import score_events

    show_scores(
        score_events(gold, predicted, against=against), {"trigger_f1": 6, "argument_f1": 6}, as_json, output
    )
