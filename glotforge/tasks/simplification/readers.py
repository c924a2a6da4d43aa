"""Reads each corpus format into complex sentences with their simplifications."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from glotforge.formats.row import Row, field_key
from glotforge.formats.rows import stream_rows
from glotforge.formats.text import open_text, read_lines, read_text
from glotforge.util.errors import InputError

Pair = tuple[str, list[str]]
Reader = Callable[[Sequence[Path]], Iterable[Pair]]

_FURTHER_REFERENCE = re.compile(r"simple\d+")
_EDIT_MARK = re.compile(r"</?(?:del|ins)>")
_BLOCK_END = "--"
_LFS_POINTER = b"version https://git-lfs"


def merged(pairs: Iterable[Pair]) -> list[Pair]:
    """One pair for each complex sentence, where a file gives each reference a row of its own."""
    references: dict[str, list[str]] = {}
    for source, simple in pairs:
        references.setdefault(source, []).extend(simple)
    return list(references.items())


def _multisim(paths: Sequence[Path]) -> Iterator[Pair]:
    for path in paths:
        with path.open("rb") as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise InputError(f"{path} is a Git LFS pointer, not the data. Run `git lfs pull` there.")
        for row in stream_rows(path, ("original", "simple")):
            columns = ["simple", *(name for name in row if _FURTHER_REFERENCE.fullmatch(field_key(name)))]
            yield _cell(row, "original"), [text for name in columns for text in _cells(row, name)]


def _cell(row: Row, name: str) -> str:
    return "" if row[name] is None else row.text(name)


def _cells(row: Row, name: str) -> list[str]:
    return row.texts(name) if isinstance(row[name], list) else [_cell(row, name)]


def _columns(source: str, simple: str, paths: Sequence[Path]) -> Iterator[Pair]:
    for row in stream_rows(paths[0], (source, simple)):
        yield _cell(row, source), [_cell(row, simple)]


def _lines(paths: Sequence[Path]) -> Iterator[Pair]:
    files = [read_lines(path) for path in paths]
    for lines in files:
        while not lines[-1].strip():
            lines.pop()
    _require_aligned(paths, files, "lines")
    for source, *simple in zip(*files, strict=True):
        yield source, simple


def _blocks(paths: Sequence[Path]) -> Iterator[Pair]:
    sources, simple = files = [_blocks_of(path) for path in paths]
    _require_aligned(paths, files, "blocks")
    return zip(map(" ".join, sources), simple, strict=True)


def _blocks_of(path: Path) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    with open_text(path) as file:
        for line in map(str.strip, file.lines()):
            if line == _BLOCK_END:
                blocks.append([])
            elif line:
                blocks[-1].append(line)
    return blocks if blocks[-1] else blocks[:-1]


def _require_aligned(paths: Sequence[Path], files: Sequence[Sequence[object]], unit: str) -> None:
    for path, items in zip(paths, files, strict=True):
        if len(items) != len(files[0]):
            raise InputError(
                f"{path} has {len(items):,} {unit}, but {paths[0]} has {len(files[0]):,}. "
                "Get the corpus afresh."
            )


def _simpitiki(paths: Sequence[Path]) -> list[Pair]:
    text = read_text(paths[0])
    if "<!DOCTYPE" in text:  # Its entities could unfold without limit.
        raise InputError(f"{paths[0]} declares a DOCTYPE, which SIMPITIKI does not. Remove it.")
    try:
        elements = list(ElementTree.fromstring(text.lstrip()).iter("simplification"))
    except ElementTree.ParseError as error:
        raise InputError(f"{paths[0]} is not valid XML ({error}). Get the corpus afresh.") from None
    if not elements:
        raise InputError(f"{paths[0]} has no <simplification> elements. Check that it is SIMPITIKI.")
    return merged((_side(element, "before"), [_side(element, "after")]) for element in elements)


def _side(element: ElementTree.Element, name: str) -> str:
    side = element.find(name)
    return "" if side is None else _EDIT_MARK.sub("", "".join(side.itertext()))


READERS: dict[str, Reader] = {
    "multisim": _multisim,
    "lines": _lines,
    "blocks": _blocks,
    "simpitiki": _simpitiki,
    "rsse": lambda paths: merged(_columns("INPUT:source", "OUTPUT:output", paths)),
    "slots": partial(_columns, "kompleksni", "enostavni"),
    "textcomplexityde": partial(_columns, "Original_Sentence", "Simplification"),
}
