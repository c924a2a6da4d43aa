"""Workspaces on the sample data with tiny models, and the command line as a user runs it."""

import subprocess
import sys
from pathlib import Path

import tomlkit

from glotforge.lake.store import Lake
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.folder import Workspace

COMMAND = Path(sys.executable).with_name("glotforge")


def configure(folder, changes):
    """Set dotted keys in glotforge.toml, and open the workspace afresh."""
    path = folder / "glotforge.toml"
    document = tomlkit.parse(path.read_text())
    for key, value in changes.items():
        *tables, name = key.split(".")
        table = document
        for part in tables:
            table = table.setdefault(part, {})
        table[name] = value
    path.write_text(tomlkit.dumps(document))
    return Workspace.open(folder)


def tiny_settings(models):
    settings = {
        "ingest.engine": "local",
        "translation.model": str(models.nllb),
        "translation.beam_size": 1,
        "translation.max_train": 8,
        "ner.tagger": str(models.tagger),
        "ner.max_tagged_stories": 2,
        "projection.max_sentences": 4,
    }
    for name, encoder in {"ordering": models.bert, "ner": models.deberta, "readability": models.bert}.items():
        for key, value in {"encoder": str(encoder), "layers": 1, "epochs": 1}.items():
            settings[f"experiments.{name}.{key}"] = value
    return settings


def tiny_workspace(folder, models, **changes):
    create_workspace(folder, "sample")
    languages = {"wikis": ["de", "en", "ja"], "targets": ["de", "fr"]}
    return configure(folder, tiny_settings(models) | languages | changes)


def lake_of(workspace):
    return Lake(workspace.lake_folder)


def snapshot(folder):
    """Every file's size and modification time."""
    files = filter(Path.is_file, folder.rglob("*"))
    return {str(path.relative_to(folder)): (path.stat().st_size, path.stat().st_mtime_ns) for path in files}


def glotforge(*arguments, cwd=None):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, check=False
    )
