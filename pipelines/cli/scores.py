"""`glotforge score`: anyone's predictions against gold data."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import glotforge
from pipelines.cli.options import JsonOption, OutputOption

app = typer.Typer(help="Score predictions against gold data.", no_args_is_help=True)

Gold = Annotated[Path, typer.Argument(metavar="GOLD")]
Predicted = Annotated[Path, typer.Argument(metavar="PREDICTED")]


def _show(scores: dict[str, Any], digits: dict[str, int], as_json: bool, output: Path | None) -> None:
    """All the scores as JSON, or those named in `digits` as lines."""
    from glotforge.formats.output import open_output

    with open_output(output) as file:
        if as_json:
            print(json.dumps(scores, ensure_ascii=False), file=file)
            return
        for name, places in {**digits, "count": 0}.items():
            line = f"{name:<10}{scores[name]:.{places}f}"
            if interval := scores.get(f"{name}_interval"):
                line += f"  (95% interval {interval[0]:.{places}f} to {interval[1]:.{places}f})"
            print(line, file=file)


@app.command()
def ordering(
    gold: Gold, predicted: Predicted, as_json: JsonOption = False, output: OutputOption = None
) -> None:
    """Kendall's tau and perfect-match ratio, stratified by length. Rows have `id` and `order`."""
    _show(glotforge.score_ordering(gold, predicted), {"tau": 4, "pmr": 2}, as_json, output)


@app.command()
def ner(gold: Gold, predicted: Predicted, as_json: JsonOption = False, output: OutputOption = None) -> None:
    """Entity precision, recall and F1 of two CoNLL files."""
    _show(
        glotforge.score_ner(gold, predicted), dict.fromkeys(("precision", "recall", "f1"), 6), as_json, output
    )


@app.command()
def simplification(
    source: Annotated[Path, typer.Argument(metavar="SOURCE")],
    predicted: Predicted,
    references: Annotated[list[Path], typer.Argument(metavar="REFERENCE...")],
    as_json: JsonOption = False,
    output: OutputOption = None,
) -> None:
    """SARI and BLEU of text files aligned by line."""
    _show(
        glotforge.score_simplification(source, predicted, references), {"sari": 2, "bleu": 2}, as_json, output
    )
