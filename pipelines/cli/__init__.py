"""The `glotforge` command. Commands import what they need when they run, so that --help is instant."""

import atexit
import gc
import logging
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from glotforge.util.errors import GlotforgeError
from glotforge.util.progress import console, log
from pipelines.cli import (
    annotation,
    benchmark,
    inspection,
    languages,
    ner,
    ordering,
    readability,
    readiness,
    releases,
    simplification,
    systems,
    text,
)
from pipelines.cli.guard import guarded
from pipelines.cli.options import WorkspaceOption

app = typer.Typer(
    help="Builds a versioned multilingual benchmark from Wikipedia dumps, trains models on it and reports.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    benchmark,
    readiness,
    inspection,
    languages,
    releases,
    systems,
    text,
    ner,
    readability,
    ordering,
    simplification,
    annotation,
):
    app.add_typer(module.app)
score = typer.Typer(help="Score predictions against gold data.", no_args_is_help=True)
for module in (ordering, ner, readability, simplification):
    score.add_typer(module.score_app)
app.add_typer(score, name="score")
for group in (*app.registered_groups, *score.registered_groups):
    for command in group.typer_instance.registered_commands if group.typer_instance else ():
        command.callback = command.callback and guarded(command.callback)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"glotforge {version('glotforge')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    context: typer.Context,
    workspace: WorkspaceOption = Path(),
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    context.obj = workspace
    context.default_map = {
        context.invoked_subcommand or "": {"workspace": workspace}
    }  # A -w before its name.


class _Notices(logging.Handler):
    """Prints to standard error. A warning that every partition repeats is printed once."""

    def __init__(self) -> None:
        super().__init__()
        self.warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message, is_warning = record.getMessage(), record.levelno >= logging.WARNING
        if not (is_warning and message.strip() in self.warned):
            owner = f"{partition}: " if (partition := getattr(record, "partition", None)) else ""
            console.print(owner + message, style="yellow" if is_warning else None)
        if is_warning:
            self.warned.add(message.strip())


def _explain_usage(error: typer.TyperException) -> None:
    message, context = error.format_message(), getattr(error, "ctx", None)
    if message.startswith("Usage:"):  # No command was given, and the message is the help.
        console.print(message)
    else:
        command = context.command_path if context else "glotforge"
        stop = "" if message.endswith((".", "?")) else "."
        console.print(f"error: {message}{stop} See `{command} --help`.", style="red")


def main() -> None:
    """Run a command. A mistake gets one line on standard error and a non-zero exit."""
    # Imports make little garbage, and looking for it all along and at the end slows every command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    log.addHandler(_Notices())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        sys.exit(app(prog_name="glotforge", standalone_mode=False))
    except typer.TyperException as error:
        _explain_usage(error)
        sys.exit(2)
    except GlotforgeError as error:
        console.print(f"error: {error}", style="red")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        console.print(f"error: {place}{os.strerror(error.errno) if error.errno else error}.", style="red")
        sys.exit(1)
