"""The command that serves the annotation page."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glotforge.errors import ConfigError
from glotforge.progress import log, notice
from pipelines.cli.options import RowsArgument, WorkspaceOption, workspace_folder

if TYPE_CHECKING:
    from glotforge.metrics.agreement import Agreement

app = typer.Typer()


@app.command()
def annotate(
    context: typer.Context,
    file: RowsArgument,
    language: Annotated[
        str | None,
        typer.Option(
            "--language", "-l", metavar="L", help="For rows with no `language`. Default: identified."
        ),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8765,
    batch_size: Annotated[int, typer.Option(metavar="N", min=1, max=50, help="Sentences in a batch.")] = 5,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the ratings as JSON Lines; do not serve.")
    ] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Serve a page on which people rank sentences and rate their readability."""
    from glotforge.annotation.batches import Batches
    from glotforge.annotation.sentences import read_sentences
    from glotforge.annotation.server import LOOPBACK, create_server, listen
    from glotforge.annotation.store import RatingStore
    from glotforge.formats.rows import write_rows
    from glotforge.workspace import SETTINGS_FILE, language_folder
    from glotforge.workspace.protection import require_unreleased

    root = workspace_folder(context, workspace).expanduser()
    if not root.is_dir():
        raise ConfigError(f"{root} is not a folder. Name a workspace with -w DIR.")
    sentences = read_sentences(file, language, language_folder(root))
    store = RatingStore(root.resolve())
    if export is not None:
        rated = {row["sentence_id"]: row for row in store.rows()}
        write_rows((rated[sentence.id] for sentence in sentences if sentence.id in rated), export)
        count = sum(sentence.id in rated for sentence in sentences)
        log.info("%s of %s sentences have ratings in %s.", f"{count:,}", f"{len(sentences):,}", store.path)
        return
    require_unreleased(root)
    with listen(port) as listener:
        batches = Batches(sentences, batch_size, store)
        if not (root / SETTINGS_FILE).is_file():
            notice(
                f"{root.resolve()} is not a workspace. To train on the ratings, run `glotforge init` on it."
            )
        log.info("%s sentences; ratings are saved in %s.", f"{len(sentences):,}", store.path)
        _show(batches.agreement())
        log.info("The page is at http://%s:%d/. Stop it with Ctrl-C.", LOOPBACK, listener.getsockname()[1])
        with suppress(KeyboardInterrupt):
            create_server(batches).run([listener])
    _show(batches.agreement())


def _show(agreement: "Agreement") -> None:
    if agreement.alpha is not None:
        log.info("Krippendorff's α is %.3f on %d sentences with two raters or more.", *agreement)
