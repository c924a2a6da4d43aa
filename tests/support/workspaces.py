"""Workspaces on the sample data with tiny models, and the command line as a user runs it."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import tomlkit

from glotforge.catalogue import open_workspace
from glotforge.workspace.creation import create_workspace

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
    return open_workspace(folder)


def tiny_settings(models, profile):
    """Settings that put a tiny stand-in in the place of each model in a profile's settings."""
    settings = {
        "ingest.engine": "local",
        "translation.model": str(models.nllb),
        "translation.beam_size": 1,
        "translation.max_train": 8,
        "ner.tagger": str(models.tagger),
        "ner.max_tagged_stories": 2,
        "projection.max_sentences": 4,
    }
    encoders = {"ner": models.deberta, "simplification": models.nllb}
    for name, experiment in profile.experiments.items():
        encoder = str(encoders.get(experiment.task, models.bert)) if experiment.encoder else ""
        for key, value in {"encoder": encoder, "layers": experiment.layers and 1, "epochs": 1}.items():
            if value:
                settings[f"experiments.{name}.{key}"] = value
    for part in sorted(Path(__file__).parent.glob("stand_ins_*.py")):
        settings |= import_module(f"tests.support.{part.stem}").settings(models, profile)
    return settings


def tiny_workspace(folder, models, **changes):
    profile = open_workspace(create_workspace(folder, "sample")).settings
    # The tiny translator has this test story by heart, so one story switches languages.
    plot = {"title": "Rain 4", "text": "Ann sees the sea. Rain falls.", "licence": "CC0"}
    (folder / "data" / "plots").mkdir()
    (folder / "data" / "plots" / "en.jsonl").write_text(json.dumps(plot))
    languages = {"wikis": ["de", "en", "ja"], "targets": ["de", "fr"]}
    return configure(folder, tiny_settings(models, profile) | languages | changes)


def lake_of(workspace):
    return workspace.lake


def snapshot(folder):
    """Every file's size and modification time."""
    files = filter(Path.is_file, folder.rglob("*"))
    return {str(path.relative_to(folder)): (path.stat().st_size, path.stat().st_mtime_ns) for path in files}


def glotforge(*arguments, cwd=None):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, check=False
    )
