"""Commands to read a workspace's rows, and to take stories out of it."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from glotforge.formats.output import open_output
from glotforge.util.errors import ConfigError, TableError
from glotforge.util.progress import log
from pipelines.cli.options import OutputOption, WorkspaceOption, open_workspace

app = typer.Typer()


@app.command()
def show(
    table: Annotated[str | None, typer.Argument(metavar="TABLE", help="Such as stories.")] = None,
    language: Annotated[
        str | None, typer.Option("--language", "-l", metavar="L", help="Or a corpus.")
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="T", help="A title, or a part of one.")] = None,
    row_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="That of a row, a story, a page or a work.")
    ] = None,
    dropped: Annotated[bool, typer.Option("--dropped", help="The rows that its filters dropped.")] = False,
    reason: Annotated[str | None, typer.Option(metavar="R", help="Those dropped for this reason.")] = None,
    page: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of TABLE: a page's title, id or URL.")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", metavar="N", min=0, help="0 for all.")] = 10,
    release: Annotated[str | None, typer.Option(metavar="NAME", help="Read a release.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    output: OutputOption = None,
    workspace: WorkspaceOption = Path(),
) -> None:
    """Print a table's rows or those that it dropped, or say what became of a page."""
    from glotforge.lake.manifest import CURRENT, load_release
    from glotforge.lake.released import ReleasedLake
    from glotforge.languages.codes import standard_code
    from glotforge.tasks.corpus.page_history import page_histories
    from glotforge.util.redaction import redacted
    from glotforge.workspace.browsing import Query, find_rows
    from pipelines.cli.row_text import as_json_line, as_text

    if not (table or page) or (page and (table or title or row_id or dropped or reason)):
        raise ConfigError("Name a table, as in `glotforge show stories`, or else a page alone, with --page.")
    opened = open_workspace(workspace)
    code = language and standard_code(language, {*opened.settings.wikis, *opened.settings.corpora})
    lake = opened.lake if release is None else opened.writable_lake()
    with lake.snapshot() as view, open_output(output) as file:
        if release not in (None, CURRENT):
            view = ReleasedLake(lake, load_release(lake, str(release)))
        elif isinstance(lake, ReleasedLake):
            view = lake
        query, shown = Query(code, title, row_id, reason, dropped), 0
        rows = page_histories(view, page, code) if page else find_rows(view, str(table), query)
        for row in islice(rows, limit or None):
            file.write((as_json_line if as_json else as_text)(redacted(row) if table == "dumps" else row))
            shown += 1
        has_more = next(rows, None) is not None
    if has_more:
        log.info("Only the first %d shown. `--limit 0` prints all.", shown)
    elif not shown:
        log.info(f"No page that was read is called {page!r}." if page else "No row matches.")


@app.command()
def exclude_invalid(workspace: WorkspaceOption = Path()) -> None:
    """Add the stories that most of their judges found invalid to excluded.txt."""
    from glotforge.build.freshness import staleness
    from glotforge.catalogue import STAGES
    from glotforge.lake.commits import PartitionId
    from glotforge.tasks.corpus.review_verdicts import judged_invalid
    from glotforge.workspace.exclusions import EXCLUSIONS_FILE, add_exclusions

    opened, verdicts = open_workspace(workspace), PartitionId("review_verdicts")
    lake = opened.writable_lake()
    if staleness(STAGES[verdicts.asset], verdicts, opened, lake):
        raise TableError(f"The verdicts have yet to be read. Run `glotforge run --select {verdicts}` first.")
    invalid = judged_invalid(lake.rows(verdicts))
    added = add_exclusions(opened.root, (f"{story_id}  # judged invalid" for story_id in invalid))
    next_step = " `glotforge run` takes them out." if added else ""
    typer.echo(f"Judged invalid: {len(invalid)}. New in {EXCLUSIONS_FILE}: {len(added)}.{next_step}")
