"""Finds a collection's files, and reads them with the reader of their format."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.download.catalogue import DATASETS
from glotforge.languages import Language
from glotforge.tasks.corpus.books.line_files import Note, read_ntrex, read_texts
from glotforge.tasks.corpus.books.opus import read_opus
from glotforge.tasks.corpus.books.texts import AlignedText
from glotforge.util.errors import ConfigError, InputError
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.folder import Workspace

MAX_FILES = 10_000


def languages_of(workspace: Workspace, name: str) -> dict[str, Language]:
    """A collection's languages, by code."""
    try:
        found = map(workspace.language, workspace.settings.books.collections[name].languages)
        return {language.code: language for language in found}
    except ConfigError as error:
        raise ConfigError(f"books.collections.{name}.languages: {error}") from None


def downloads_of(workspace: Workspace, name: str) -> list[DataFile]:
    """The files to download, where a collection's path is that of a data set in the catalogue."""
    path = Path(workspace.settings.books.collections[name].path).as_posix()
    return [
        DataFile(key, dataset.folder, file.name)
        for key, dataset in DATASETS.items()
        if dataset.folder == path and workspace.settings.data.download
        for file in dataset.files
    ]


def files_of(workspace: Workspace, name: str) -> list[Path]:
    """The one file that a collection names, or those in its folder and in the folders directly below."""
    root = _path_of(workspace, name)
    if root.is_file():
        return [root]
    found = list(islice(chain(root.glob("*"), root.glob("*/*")), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(f"{root} holds over {MAX_FILES:,} files. Check books.collections.{name}.path.")
    return sorted(path for path in found if path.is_file() and not _is_litter(path.relative_to(root)))


def read_collection(workspace: Workspace, name: str, note: Note) -> Iterator[AlignedText]:
    """Its texts that have English and another of its languages. What is missing is noted."""
    others = [code for code in languages_of(workspace, name) if code != SOURCE_LANGUAGE]
    for text in _read(workspace, name, [SOURCE_LANGUAGE, *others], note):
        if not any(SOURCE_LANGUAGE in row for row in text.rows):
            note(f"{name}: {text.name} has no English text, so it is left out.")
            continue
        if absent := [code for code in others if not text.pairs(code)]:
            note(f"{name}: {text.name} has no text in {', '.join(absent)}.")
        if shifted := [code for code in others if text.is_out_of_step(code)]:
            note(
                f"{name}: {text.name} in {', '.join(shifted)} is out of step with the English, so it is "
                "left out. Check that each line translates the same line."
            )
        if len(absent) + len(shifted) < len(others):
            rows = [{code: cell for code, cell in row.items() if code not in shifted} for row in text.rows]
            yield AlignedText(text.name, rows)


def _read(workspace: Workspace, name: str, codes: Sequence[str], note: Note) -> Iterable[AlignedText]:
    @cache
    def code_of(spelling: str) -> str | None:
        try:
            return workspace.language(spelling).code
        except ConfigError:
            return None

    files, root = files_of(workspace, name), _path_of(workspace, name)
    if not files:
        note(f"{name}: there is nothing at {workspace.data_path(root)}. Put its texts there.")
        return []
    match workspace.settings.books.collections[name].format:
        case "ntrex":
            return [read_ntrex(files, root, codes, code_of)]
        case "opus":
            return read_opus({code: root / f"{code}.zip" for code in codes})
    return read_texts(files, root.parent if root.is_file() else root, codes, code_of, note)


def _path_of(workspace: Workspace, name: str) -> Path:
    return workspace.data_folder / Path(workspace.settings.books.collections[name].path).expanduser()


def _is_litter(path: Path) -> bool:
    """Hidden files, what archives and office programs leave behind, and unfinished downloads."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts) or path.suffix == ".part"
