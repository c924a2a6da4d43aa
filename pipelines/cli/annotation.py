"""The command that serves the annotation page."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glotforge.util.errors import ConfigError
from glotforge.util.progress import log, notice
from pipelines.cli.options import RowsArgument, WorkspaceOption

if TYPE_CHECKING:
    from glotforge.stats.agreement import Agreement

app = typer.Typer()


@app.command()
def annotate(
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
    workspace: WorkspaceOption = Path(),
) -> None:
    """Serve a page on which people rank sentences and rate their readability, and one for the organiser."""
    from glotforge.config import SETTINGS_FILE, language_folder
    from glotforge.tasks.readability.annotation.batches import Batches
    from glotforge.tasks.readability.annotation.guard import Guard
    from glotforge.tasks.readability.annotation.sentences import read_sentences
    from glotforge.tasks.readability.annotation.server import address_of, create_server, listen
    from glotforge.tasks.readability.annotation.store import RatingStore
    from glotforge.util.folders import require_outside_releases

    root = workspace.expanduser()
    if not root.is_dir():
        raise ConfigError(f"{root} is not a folder. Name a workspace with -w DIR.")
    store = RatingStore(root.resolve())
    sentences = read_sentences(file, language, language_folder(root), store.languages())
    batches = Batches(sentences, batch_size, store)
    if export is not None:
        from glotforge.tasks.readability.annotation.export import export_ratings

        count = export_ratings(store, sentences, file, export)
        log.info("%s of %s sentences have ratings in %s.", f"{count:,}", f"{len(sentences):,}", store.path)
        _show(batches.agreement())
        return
    require_outside_releases(root)
    with listen(port) as listener:
        store.prepare(sentences, file)
        if not (root / SETTINGS_FILE).is_file():
            notice(
                f"{root.resolve()} is not a workspace. To train on the ratings, run `glotforge init` on it."
            )
        log.info("%s sentences; ratings are saved in %s.", f"{len(sentences):,}", store.path)
        _show(batches.agreement())
        guard = Guard()
        log.info("The raters' page is at %s (stop it with Ctrl-C).", address_of(listener, guard, "raters"))
        log.info("The organiser's is at %s (keep it from raters).", address_of(listener, guard, "organiser"))
        with suppress(KeyboardInterrupt):
            create_server(batches, guard).run([listener])
    _show(batches.agreement())


def _show(agreement: "Agreement") -> None:
    if agreement.alpha is not None:
        log.info("Krippendorff's α is %.3f on %d sentences with two raters or more.", *agreement)
