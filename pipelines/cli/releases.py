"""Commands that pin, compare, clean and export the benchmark."""

import typer

app = typer.Typer()
