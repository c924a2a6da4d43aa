"""The command that serves the annotation page."""

import typer

app = typer.Typer()
