"""Finds a pretrained model by name: in a folder, in Hugging Face's cache, or on the hub."""

import json
from dataclasses import dataclass
from pathlib import Path

from glotforge.checksums import Checksums
from glotforge.errors import ModelError
from glotforge.hashing import digest
from glotforge.progress import log

SMALL_FILES = ["*.json", "*.model", "*.txt", "*.spm", "*.jinja"]
# Each format, whole or in shards, in order of preference.
WEIGHT_FILES = [["model.safetensors", "model-*.safetensors"], ["pytorch_model.bin", "pytorch_model-*.bin"]]


@dataclass(frozen=True)
class Pretrained:
    """A model's files on this machine. `revision` is the hub's commit, or a hash of the folder."""

    name: str
    revision: str
    folder: Path


@dataclass(frozen=True)
class Hub:
    """Resolves `owner/name`, `owner/name@revision`, or a folder, absolute or relative to `base`."""

    base: Path
    checksums: Checksums

    def find(self, name: str, *, weights: bool = True) -> Pretrained | None:
        """The model if it is on this machine. Never uses the network."""
        folder = self.base / Path(name).expanduser()
        if (folder / ("config.json" if weights else "tokenizer_config.json")).is_file():
            files = {path.name: self.checksums.of(path) for path in folder.iterdir() if path.is_file()}
            return Pretrained(name, digest(files)[:40], folder)
        snapshot = _cached_snapshot(name)
        if snapshot is None or (weights and not _has_weights(snapshot)):
            return None
        return Pretrained(name, snapshot.name, snapshot)

    def fetch(self, name: str, *, weights: bool = True) -> Pretrained:
        """The model, downloaded if need be. A cached one is used as it is, so reruns work offline."""
        found = self.find(name, weights=weights)
        if found is None:
            if name.startswith((".", "/", "~")):
                raise ModelError(
                    f"{self.base / name} is not a model's folder. Check the path in glotforge.toml."
                )
            log.info("Downloading %s", name)
            snapshot = _download(name, weights)
            found = Pretrained(name, snapshot.name, snapshot)
        return found

    def fetch_revision(self, name: str, revision: str) -> Pretrained:
        """The model exactly as it was when something was fitted to it."""
        is_folder = (self.base / Path(name).expanduser()).is_dir()
        found = self.fetch(name if is_folder else f"{name.partition('@')[0]}@{revision}")
        if found.revision != revision:
            raise ModelError(f"{name} has changed since training. Train again with `glotforge run`.")
        return found


def _cached_snapshot(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    repository, _, revision = name.partition("@")
    try:
        config = try_to_load_from_cache(repository, "config.json", revision=revision or None)
    except ValueError:  # Not a name that the hub allows.
        return None
    return Path(config).parent if isinstance(config, str) else None


def _has_weights(folder: Path) -> bool:
    for index in folder.glob("*.index.json"):
        shards = set(json.loads(index.read_text(encoding="utf-8"))["weight_map"].values())
        if all((folder / shard).is_file() for shard in shards):
            return True
    return (folder / "model.safetensors").is_file() or (folder / "pytorch_model.bin").is_file()


def _download(name: str, weights: bool) -> Path:
    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    # Weights come last, so that their presence means that the download is whole.
    for patterns in [SMALL_FILES, *WEIGHT_FILES]:
        try:
            folder = Path(
                snapshot_download(
                    repository, revision=revision or None, allow_patterns=patterns, ignore_patterns="*/*"
                )
            )
        except Exception as error:  # The hub's client raises errors of three unrelated families.
            cause = str(error).strip().splitlines()[0].rstrip(".")
            raise ModelError(
                f"The model {name} could not be downloaded ({cause}). Check its name and the network, "
                "or name another model or a local folder in glotforge.toml."
            ) from error
        if not weights or _has_weights(folder):
            return folder
    raise ModelError(f"The model {name} has no PyTorch weights. Name another model in glotforge.toml.")
