"""Turns the corpora's files into the rows of one table."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from glotforge.config.corpora import Part
from glotforge.tasks.corpus.splits import split_of
from glotforge.tasks.simplification.readers import READERS, merged
from glotforge.tasks.simplification.sources import Source
from glotforge.text.normalising import sentence_key
from glotforge.util.drops import Drops
from glotforge.util.errors import InputError
from glotforge.workspace.folder import Workspace


def pair_rows(
    workspace: Workspace, sources: Sequence[Source], drops: Drops, note: Callable[[str], None]
) -> Iterator[dict[str, Any]]:
    """Every pair. One that holds a complex sentence of any corpus's test split is kept only there."""
    parts = [(source, part, paths) for source in sources for part, paths in _found(workspace, source, note)]
    tested = {
        sentence_key(text)
        for source, part, paths in parts
        if part.split in ("test", "whole")
        for split, text, _ in _read(source, part, paths)
        if split == "test"
    }
    numbers: Counter[tuple[str, str]] = Counter()
    for source, part, paths in parts:
        for split, text, simple in _read(source, part, paths):
            numbers[source.name, split] += 1
            pair_id = f"{source.name}/{split}/{numbers[source.name, split]:07}"
            if not (text and simple):
                drops.reject(f"{source.name}: blank", pair_id, text=text, sentences=simple, split=split)
            elif split != "test" and not tested.isdisjoint(map(sentence_key, [text, *simple])):
                drops.reject(
                    f"{source.name}: also_in_test", pair_id, text=text, sentences=simple, split=split
                )
            else:
                yield {
                    "pair_id": pair_id,
                    "corpus": source.name,
                    "language": source.corpus.language,
                    "split": split,
                    "complex": text,
                    "simple": simple,
                    "layout": source.layout,
                    "licence": source.corpus.licence,
                }


def _found(
    workspace: Workspace, source: Source, note: Callable[[str], None]
) -> Iterator[tuple[Part, list[Path]]]:
    if not source.is_present(workspace):
        note(source.absence)
        return
    for part in source.parts:
        paths = {f"{file.folder}/{file.stem}": file.find(workspace) for file in source.files_of(part)}
        missing = [name for name, path in paths.items() if path is None]
        if not missing:
            yield part, list(filter(None, paths.values()))
        elif len(missing) == len(paths):
            note(f"{source.name} is incomplete: the data folder has no {missing[0]}.")
        else:  # With fewer references, scores would no longer be those of this corpus.
            raise InputError(f"The data folder has no {missing[0]}, which {source.name} needs. Put it there.")


def _read(source: Source, part: Part, paths: Sequence[Path]) -> Iterator[tuple[str, str, list[str]]]:
    pairs = READERS[source.format](paths)
    for raw, references in merged(pairs) if part.split == "train" else pairs:
        text = _tidy(raw)
        yield _split(part, text), text, list(filter(None, map(_tidy, references)))


def _split(part: Part, text: str) -> str:
    if part.split == "whole":
        return split_of(_key(text))
    if part.split == "development":
        return "validation" if split_of(_key(text)) == "validation" else "train"
    return part.split


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _key(text: str) -> str:
    """Corpora differ in case and in the spaces around punctuation."""
    return text.casefold().replace(" ", "")
