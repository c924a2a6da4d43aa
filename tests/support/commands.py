"""The command line in this process, which spares each call the imports."""

from typer.testing import CliRunner

from pipelines.cli import app


def command(workspace, *arguments):
    """Standard output. An error of ours is raised."""
    result = CliRunner().invoke(
        app, ["-w", str(workspace.root), *map(str, arguments)], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.stdout
