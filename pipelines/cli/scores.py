"""What the `score` commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from glotforge.formats.output import open_output

Gold = Annotated[Path, typer.Argument(metavar="GOLD")]
Predicted = Annotated[Path, typer.Argument(metavar="PREDICTED")]
Against = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Another system's predictions, for a paired test.")
]


def show_scores(scores: dict[str, Any], digits: dict[str, int], as_json: bool, output: Path | None) -> None:
    """All the scores as JSON, or those named in `digits` as lines, with their paired tests."""
    tested = [name for name in digits if f"{name}_p" in scores]
    digits = digits | {
        key: n for name in tested for key, n in ((f"{name}_gain", digits[name]), (f"{name}_p", 4))
    }

    with open_output(output) as file:
        if as_json:
            print(json.dumps(scores, ensure_ascii=False), file=file)
            return
        width = max(10, *(len(name) + 1 for name in digits))
        for name, places in {**digits, "count": 0}.items():
            line = f"{name:<{width}}{scores[name]:.{places}f}"
            if interval := scores.get(f"{name}_interval"):
                line += f"  (95% interval {interval[0]:.{places}f} to {interval[1]:.{places}f})"
            print(line, file=file)
        if "signature" in scores:
            print(f"signature {scores['signature']}", file=file)
