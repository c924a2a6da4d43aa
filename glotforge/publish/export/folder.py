"""Fills the export's folder. It replaces an earlier export, and nothing that a person put there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from glotforge.formats.output import open_output, taking_turns
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.publish.export import EXPORTED
from glotforge.publish.export.card import CARD_FILE, write_card
from glotforge.publish.export.files import Written, write_table
from glotforge.publish.export.harness.tasks import write_harness
from glotforge.publish.export.reading import CHECKSUMS_FILE, MANIFEST_FILE
from glotforge.publish.export.recipe import write_recipe
from glotforge.util.checksums import sha256_of
from glotforge.util.errors import InputError, TableError
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

_DRAFT = ".glotforge-export"


def export(
    lake: ReleasedLake, workspace: Workspace, folder: Path, include_restricted: bool = False
) -> tuple[list[Written], list[Row]]:
    """Write the tables that have rows, and the harness's tasks. A release always gives the same files."""
    provenance = Provenance(lake)
    names = [name for name in EXPORTED if any(p.rows for p in lake.release.partitions if p.asset == name)]
    if not names:
        raise TableError("There are no stories or other rows to export. Build some with `glotforge run`.")
    with _replacing_export(folder) as draft:
        tables = [write_table(name, lake, provenance, draft, include_restricted) for name in names]
        tasks = write_harness(lake, workspace, provenance, draft, include_restricted)
        recipe = write_recipe(lake, workspace, draft)
        write_card(lake, tables, provenance.is_model_written, draft, harness=tasks, **recipe)
    return tables, tasks


@contextmanager
def _replacing_export(folder: Path) -> Iterator[Path]:
    """Drafted inside the folder, which cannot be renamed if it is a clone, a mount or the shell's own."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder to export into.")
    draft, is_new = folder / _DRAFT, not folder.exists()
    with taking_turns(folder):
        _require_only_ours(folder)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
            _move_into_place(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            if is_new:
                _remove_empty(folder.parent, folder)


def _move_into_place(draft: Path, folder: Path) -> None:
    with open_output(draft / CHECKSUMS_FILE) as file:
        file.writelines(f"{sha256_of(draft / name)}  {name}\n" for name in sorted(_walk(draft)))
    _require_only_ours(folder)
    # In this order, the list names every file that is there, at whatever moment a kill comes.
    for name in _walk(folder):
        if name != CHECKSUMS_FILE:
            (folder / name).unlink()
            _remove_empty(folder, (folder / name).parent)
    for name in sorted(_walk(draft), key=lambda name: name != CHECKSUMS_FILE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(folder / name)


def _require_only_ours(folder: Path) -> None:
    listed = {}
    with suppress(FileNotFoundError):
        lines = (folder / CHECKSUMS_FILE).read_text(encoding="utf-8", errors="replace").splitlines()
        listed = {name: checksum for checksum, _, name in (line.partition("  ") for line in lines)}
    if {CARD_FILE, MANIFEST_FILE} - listed.keys():  # Someone else's list.
        listed = {}
    for name in _walk(folder):
        if name not in listed and not (listed and name == CHECKSUMS_FILE):
            raise InputError(f"{folder} holds {name}, which no export wrote. Name a new or empty folder.")
    if (folder / CARD_FILE).is_file() and sha256_of(folder / CARD_FILE) != listed[CARD_FILE]:
        raise InputError(
            f"{folder / CARD_FILE} was edited, and would be lost. Move it, or name another folder."
        )


def _walk(folder: Path, prefix: str = "") -> Iterator[str]:
    """Hidden entries, such as .git, and what Python compiled are neither looked at nor touched."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if not path.name.startswith(".") and path.name != "__pycache__":
            is_folder = path.is_dir() and not path.is_symlink()
            yield from _walk(path, f"{prefix}{path.name}/") if is_folder else [prefix + path.name]


def _remove_empty(root: Path, folder: Path) -> None:
    with suppress(OSError):
        while folder != root:
            folder.rmdir()
            folder = folder.parent
