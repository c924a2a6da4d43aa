"""Refuses an output that would land on an input, or on what a workspace stores."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from glotforge.config import SETTINGS_FILE
from glotforge.config.settings import DataSettings, Settings
from glotforge.formats.toml import load_toml
from glotforge.util.errors import GlotforgeError, InputError
from glotforge.util.folders import RELEASES_FOLDER, is_release
from glotforge.workspace.exclusions import EXCLUSIONS_FILE, exclusion_files

RATINGS = ("annotations/ratings.sqlite", "annotations/ratings.sqlite-journal")
"""These can also be in a folder that is no workspace."""
STORES = (
    *RATINGS,
    SETTINGS_FILE,
    EXCLUSIONS_FILE,
    "pretrained-models.json",
    "lake",
    "models",
    RELEASES_FOLDER,
    "answers",
    "cache",
    "dagster",
    "reports/index.html",
    "reports/metrics.json",
    "reports/tables",
)
"""Only glotforge's own writers put anything at or under these."""
INPUT_FOLDERS = ("languages", "review", "exported-stories")
DATA_FOLDERS = ("wikipedia", "plots", "ner", "parallel", "projection", "readability", "simplification")
"""People add files to both kinds of folder, so only those that are there already are protected."""


def require_harmless(
    output: str | Path | None, inputs: Iterable[str | Path | None] = (), workspace: str | Path = "."
) -> None:
    """Call before any work. An `output` of None is standard output, which a shell may have aimed anywhere."""
    path = Path("/dev/stdout" if output is None else output)
    name = "Standard output" if output is None else f"The output {output}"
    for source in filter(None, inputs):
        if is_same_file(path, Path(source)):
            raise InputError(f"{name} is the input {source}, which would be lost. Name another file.")
    if output is not None and (store := store_at(path, workspace)):
        raise InputError(f"{name} would change {store}, which a workspace keeps. Name another place.")


def is_same_file(one: Path, other: Path) -> bool:
    """Whether both are one regular file, whatever links lead to it."""
    return one.is_file() and other.is_file() and one.samefile(other)


def store_at(path: Path, workspace: str | Path = ".") -> Path | None:
    """What writing to `path` would change, in this workspace or in any that the path leads through."""
    spellings = (Path(os.path.normpath(path.absolute())), _real(path))
    around = {_real(folder) for spelling in spellings for folder in spelling.parents}
    for root in sorted(around | {_real(Path(workspace).expanduser())}):
        is_workspace = (root / SETTINGS_FILE).is_file()
        stores = [root / name for name in (STORES if is_workspace else RATINGS)]
        for store in [root] if is_release(root) else stores:
            if _real(store) in (_real(path), *around) or is_same_file(store, path):
                return store
        # An empty file has nothing to lose, and a shell makes one before we are asked.
        if is_workspace and path.is_file() and path.stat().st_size:
            for source in _input_files(root):
                if is_same_file(source, path):
                    return source
    return None


def _input_files(root: Path) -> Iterator[Path]:
    data, collections = DataSettings(), list[str]()
    with suppress(GlotforgeError):  # A command that needs the settings reports their mistake itself.
        settings = load_toml(root / SETTINGS_FILE, Settings)
        data = settings.data
        collections += (books.path for books in settings.books.collections.values())
        collections += (corpus.path for corpus in settings.corpora.values())
        collections += filter(None, [settings.ner.folder])
        for one in settings.translators.values():
            for way in product(one.sources, one.targets):
                collections += one.paths(*way)
    yield from exclusion_files(root)
    yield from (root / Path(name).expanduser() for names in data.dumps.values() for name in names)
    for name in INPUT_FOLDERS:
        yield from (root / name).rglob("*")
    for name in (*DATA_FOLDERS, *collections):
        place = root / Path(data.dir).expanduser() / Path(name).expanduser()
        yield from (place, *place.rglob("*"))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
