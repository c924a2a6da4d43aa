"""Checks where a command will write before it starts, so that no command has to."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import typer

from glotforge.formats.output import descriptor_link

OUTPUTS = ("output", "export", "folder")
"""The parameters that name a place to write. Every other path is an input."""
EXTENDING_ROWS = ("segment", "translate", "rate", "order", "simplify")
"""These may write over their `file`: `extend_rows` sees to it that nothing of it is lost."""


def guarded(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command, refusing an output that is one of its inputs or a part of a workspace's stores."""
    parameters = inspect.signature(command).parameters

    @wraps(command)
    def check_and_run(context: typer.Context, **arguments: Any) -> Any:
        workspace = arguments.get("workspace", context.obj)
        for name in arguments.keys() & OUTPUTS:
            output = arguments[name].expanduser() if name == "folder" else arguments[name]
            _check(command.__name__, output, {**arguments, name: None}, workspace)
        return command(**arguments)

    # Typer reads these, and must pass the context, which no command has a use for.
    first = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
    vars(check_and_run)["__signature__"] = inspect.Signature([*{"context": first, **parameters}.values()])
    return check_and_run


def _check(command: str, output: Path | None, others: dict[str, Any], workspace: Path) -> None:
    from glotforge.workspace.protection import require_harmless

    if command in EXTENDING_ROWS and output and not descriptor_link(output):
        del others["file"]
    values = (item for value in others.values() for item in (value if isinstance(value, list) else [value]))
    require_harmless(output, (value for value in values if isinstance(value, Path)), workspace)
