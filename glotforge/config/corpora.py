"""The corpora of MultiSim (Ryan, Naous and Xu 2023), from corpora.toml."""

import tomllib
from pathlib import Path
from typing import Literal

from glotforge.formats.toml import Section

UNKNOWN_LICENCE = "Not confirmed"


class Part(Section):
    """Files that are read together. `development` is cut in two by hash, and `whole` in three."""

    split: Literal["train", "validation", "test", "development", "whole"]
    files: tuple[str, ...]


class Corpus(Section):
    """One corpus, and where its files lie in each layout."""

    title: str
    language: str
    credit: str
    licence: str = UNKNOWN_LICENCE
    is_from_wikipedia: bool = False
    """Its text then carries share-alike, whatever `licence` its publisher gives."""
    access: Literal["open", "on request", "own"] = "open"
    multisim: str = ""
    """Its files' path in MultiSim's data folder, without `_train.csv`."""
    format: str = "multisim"
    """The reader of `parts`, which are the files as the corpus's own authors publish them."""
    parts: tuple[Part, ...] = ()


CORPORA: dict[str, Corpus] = {
    name: Corpus.model_validate(entry)
    for name, entry in tomllib.loads(Path(__file__).with_name("corpora.toml").read_text("utf-8")).items()
}
