"""Reads simplification corpora from a folder, as their stage does."""

from glotforge import catalogue
from glotforge.tasks.simplification.pairs import pair_rows
from glotforge.tasks.simplification.sources import corpus_names, source_of
from glotforge.util.drops import Drops


def open_workspace(folder, simplification="", data='dir = "."\ndownload = false'):
    (folder / "glotforge.toml").write_text(f"wikis = []\n[data]\n{data}\n[simplification]\n{simplification}")
    return catalogue.open_workspace(folder)


def read(workspace):
    drops, notes = Drops(), []
    sources = [source_of(workspace, name) for name in corpus_names(workspace)]
    return list(pair_rows(workspace, sources, drops, notes.append)), drops, notes
