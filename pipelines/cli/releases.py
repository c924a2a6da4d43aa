"""Commands that pin, verify, compare, clean and export the benchmark."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from glotforge.formats.output import open_output
from glotforge.util.errors import TableError
from glotforge.util.progress import log, notice
from pipelines.cli.columns import aligned
from pipelines.cli.diff_text import diff_text
from pipelines.cli.options import JsonOption, OutputOption, WorkspaceOption, open_workspace

app = typer.Typer()


@app.command()
def release(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    delete: Annotated[
        bool, typer.Option("--delete", help="Forget this release and its copy of the trained models.")
    ] = False,
    allow_stale: Annotated[
        bool, typer.Option("--allow-stale", help="Take stale and failed partitions as they are.")
    ] = False,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Pin every table, with the settings, dump dates, model revisions and trained models."""
    from glotforge.publish.pinning import delete_release
    from glotforge.publish.releases import make_release

    opened = open_workspace(workspace)
    if delete:
        delete_release(name, opened, opened.writable_lake())
        log.info("Deleted release %s. `glotforge vacuum` frees the files that it alone needed.", name)
        return
    made, folder = make_release(opened, name, allow_stale)
    typer.echo(f"Release {name}: {len(made.partitions)} partitions of {len(made.tables)} tables, in {folder}")


@app.command()
def releases(workspace: WorkspaceOption = Path()) -> None:
    """List the releases."""
    from glotforge.lake.manifest import load_release, release_names

    lake = open_workspace(workspace).writable_lake()
    lines = [("release", "created", "stories", "wikis")]
    for made in sorted((load_release(lake, name) for name in release_names(lake)), key=lambda r: r.created):
        stories = {str(p.key): p.rows for p in made.partitions if p.asset == "stories"}
        lines.append((made.name, made.created, f"{sum(stories.values()):,}", " ".join(stories)))
    typer.echo(
        aligned(lines, "<<><")
        if lines[1:]
        else "There is no release. Make one with `glotforge release NAME`."
    )


@app.command()
def verify(
    release: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the workspace as it is now.")
    ] = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Read every table and trained model back against its recorded hash."""
    from glotforge.publish.releases import faults_of

    if faults := faults_of(open_workspace(workspace), release):
        typer.echo("\n".join(faults))
        raise TableError(f"Found {len(faults)} fault{'s' if faults[1:] else ''}. Nothing was changed.")
    typer.echo("Every table and file has its recorded hash.")


@app.command()
def diff(
    before: Annotated[str, typer.Argument(metavar="A", help="A release, or an export's folder.")],
    after: Annotated[
        str, typer.Argument(metavar="[B]", help="Default: the workspace as it is now.")
    ] = "current",
    as_json: JsonOption = False,
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Show which partitions differ between two releases or exports, why, and in which rows."""
    from glotforge.publish.releases import compare_named

    found = compare_named(before, after, workspace)
    with open_output(output) as file:
        print(json.dumps(found, indent=2, ensure_ascii=False) if as_json else diff_text(found), file=file)


@app.command()
def vacuum(
    keep_hours: Annotated[
        float, typer.Option(metavar="H", min=0, help="Also keep the last H hours' versions. 168 is a week.")
    ] = 168,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be freed. Delete nothing.")
    ] = False,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Delete the files of table versions that are over a week old and that no release pins."""
    from glotforge.publish.vacuum import vacuum as free

    freed = free(open_workspace(workspace).writable_lake(), keep_hours, dry_run)
    sizes = {name: sum(file.bytes for file in files) for name, files in freed.items()}
    if freed:
        lines = [(name, f"{len(freed[name]):,}", decimal(size)) for name, size in sizes.items()]
        typer.echo(aligned([("table", "files", "size"), *lines], "<>>"))
    typer.echo(f"{'Would free' if dry_run else 'Freed'} {decimal(sum(sizes.values()))}.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    release: Annotated[
        str, typer.Option(metavar="NAME", help="Default: the workspace as it is now.", show_default=False)
    ] = "current",
    include_restricted: Annotated[
        bool,
        typer.Option("--include-restricted", help="Also write rows whose licence is not known to be open."),
    ] = False,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Write the benchmark as Parquet and JSON Lines, with a data card and tasks for lm-evaluation-harness."""
    from glotforge.lake import locks
    from glotforge.publish.export.folder import export as write
    from glotforge.publish.releases import state_named, warn_if_incomplete

    opened = open_workspace(workspace)
    lake = opened.writable_lake()
    with locks.reading(lake.folder):
        state = state_named(release, opened, lake)
        tables, tasks = write(state, opened, folder.expanduser(), include_restricted)
    warn_if_incomplete(state.release)
    lines = [(table.name, f"{table.rows.total():,}", f"{table.left_out.total():,}") for table in tables]
    written = [task for task in tasks if task["is_written"]]
    lines.append(("tasks for lm-evaluation-harness", str(len(written)), str(len(tasks) - len(written))))
    typer.echo(aligned([("table", "rows", "left out"), *lines], "<>>"))
    if any(table.left_out for table in tables) or written != tasks:
        notice("Rows whose licence is not known to be open were left out. --include-restricted writes them.")
    sources = (source for table in tables for source in table.sources)
    if not all(source.is_open for source in sources) or not all(task["is_open"] for task in written):
        notice("This export holds rows whose licence is not known to be open. Do not publish it unchecked.")
    typer.echo(f"Data card: {folder / 'README.md'}")
