"""Finds a pretrained model by name: in a folder, in Hugging Face's cache, or on the hub."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from glotforge.models.pins import Pins
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ModelError
from glotforge.util.hashing import digest
from glotforge.util.progress import log, notice

# Files are asked for by name, as transformers does, since a mirror of the hub may not list them.
VOCABULARY_FILES = (
    *("tokenizer.json", "vocab.txt", "vocab.json", "merges.txt", "source.spm", "target.spm"),
    *("spiece.model", "spm.model", "sentencepiece.bpe.model", "sentencepiece.model", "tokenizer.model"),
    *("target_vocab.json", "bpe.codes"),
)
SETTINGS_FILES = (
    *("special_tokens_map.json", "added_tokens.json", "generation_config.json", "chat_template.jinja"),
    "tokenizer_config.json",  # Last, since other processes take its presence for a whole tokenizer.
)
WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
"""In order of preference. One in shards has an index of this name and `.index.json`."""
GIGABYTE = 10**9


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
    pins: Pins = field(default_factory=Pins)

    def find(self, name: str, *, weights: bool = True) -> Pretrained | None:
        """The model if it is on this machine. Never uses the network."""
        if folder := self._folder(name, weights):
            files = {path.name: self.checksums.of(path) for path in folder.iterdir() if path.is_file()}
            return Pretrained(name, digest(files)[:40], folder)
        snapshot = _cached_snapshot(*self._on_hub(name))
        if snapshot is None or (weights and not _has_weights(snapshot)):
            return None
        return Pretrained(name, snapshot.name, snapshot)

    def revision(self, name: str, *, weights: bool = True) -> str | None:
        """What `fetch` would give, if that is known. A pinned model need not be on this machine."""
        found = self.find(name, weights=weights)
        return found.revision if found else None if self._is_path(name) else self.pins.read().get(name)

    def lacks(self, name: str, *, weights: bool = True) -> bool:
        """Whether `fetch` would download it."""
        return not self._is_path(name) and self.find(name, weights=weights) is None

    def fetch(self, name: str, *, weights: bool = True) -> Pretrained:
        """The model, downloaded if need be. A cached one is used as it is, so reruns work offline."""
        found = self.find(name, weights=weights)
        if found and self._folder(name, weights):
            return found
        if self._is_path(name):
            raise ModelError(f"{self.base / name} is not a model's folder. Check the path.")
        repository, revision = self._on_hub(name)
        if found is None:
            log.info("Downloading %s", name)
            snapshot = _download(repository, revision, weights)
            found = Pretrained(name, snapshot.name, snapshot)
        elif not _has_tokenizer(found.folder):  # As `AutoModel.from_pretrained` alone leaves the cache.
            with suppress(ModelError):  # It may have none, and loading one names what is missing.
                _download(repository, found.revision, weights=False)
        if revision != found.revision and self.pins.add(name, found.revision) != found.revision:
            return self.fetch(name, weights=weights)
        return found

    def fetch_revision(self, name: str, revision: str) -> Pretrained:
        """The model exactly as it was when something was fitted to it."""
        found = self.fetch(name if self._is_path(name) else f"{name.partition('@')[0]}@{revision}")
        if found.revision != revision:
            raise ModelError(f"{name} has changed since training. Train again with `glotforge run`.")
        return found

    def _folder(self, name: str, weights: bool) -> Path | None:
        folder = self.base / Path(name).expanduser()
        return (
            folder if (folder / ("config.json" if weights else "tokenizer_config.json")).is_file() else None
        )

    def _is_path(self, name: str) -> bool:
        return name.startswith((".", "/", "~")) or (self.base / name).is_dir()

    def _on_hub(self, name: str) -> tuple[str, str | None]:
        repository, _, revision = name.partition("@")
        return repository, self.pins.read().get(name, revision or None)


def _cached_snapshot(repository: str, revision: str | None) -> Path | None:
    """By the cache's documented layout. The hub's own look-up imports its HTTP client, which is slow."""
    from huggingface_hub import constants

    folder, revision = (
        Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}"),
        revision or "main",
    )
    with suppress(OSError, ValueError):
        revision = (folder / "refs" / revision).read_text(encoding="ascii")
    snapshot = folder / "snapshots" / revision
    return snapshot if snapshot.name == revision and (snapshot / "config.json").is_file() else None


def _has_tokenizer(folder: Path) -> bool:
    has_vocabulary = any((folder / name).is_file() for name in VOCABULARY_FILES)
    return (has_vocabulary and (folder / "tokenizer_config.json").is_file()) or _all_asked_for(
        folder
    ).exists()


def _all_asked_for(snapshot: Path) -> Path:
    """Says that the hub has no more of a tokenizer. It lies among the hub's own marks of absent files."""
    return snapshot.parents[1] / ".no_exist" / snapshot.name / ".glotforge-asked"


def _weight_files(folder: Path, name: str) -> list[str]:
    index = folder / f"{name}.index.json"
    return sorted({*json.loads(index.read_bytes())["weight_map"].values()}) if index.is_file() else [name]


def _has_weights(folder: Path) -> bool:
    return any(all((folder / file).is_file() for file in _weight_files(folder, n)) for n in WEIGHT_FILES)


def _download(repository: str, revision: str | None, weights: bool) -> Path:
    folder = _download_file(repository, revision, "config.json")
    if folder is None:
        raise _not_downloaded(repository, f"the hub has no config.json for it at {revision or 'main'}")
    commit = folder.name  # The one that the first file came with, whatever `main` means by now.
    for name in (*VOCABULARY_FILES, *SETTINGS_FILES):
        _download_file(repository, commit, name)
    if not _has_tokenizer(folder):
        with suppress(OSError):  # The cache may be another user's.
            _all_asked_for(folder).parent.mkdir(parents=True, exist_ok=True)
            _all_asked_for(folder).touch()
    if not weights:
        return folder
    for name in WEIGHT_FILES:  # They come last, so that their presence means that the download is whole.
        if _request(repository, commit, name, dry_run=True) or _download_file(
            repository, commit, f"{name}.index.json"
        ):
            _announce_size(repository, commit, _weight_files(folder, name))
            for file in _weight_files(folder, name):
                _download_file(repository, commit, file)
        if _has_weights(folder):
            return folder
    raise ModelError(f"The model {repository} has no PyTorch weights. Name another model.")


def _download_file(repository: str, revision: str | None, name: str) -> Path | None:
    """The folder that it went to, or None if the hub has no such file."""
    path = _request(repository, revision, name)
    return None if path is None else Path(path).parent


def _announce_size(repository: str, commit: str, names: list[str]) -> None:
    files = [_request(repository, commit, name, dry_run=True) for name in names]
    size = sum(file.file_size for file in files if file and file.will_download)
    if size >= GIGABYTE:
        notice(f"{repository} is a download of {size / GIGABYTE:.1f} GB, which starts now. Ctrl-C stops it.")


def _request(repository: str, revision: str | None, name: str, **options: Any) -> Any:
    from huggingface_hub import hf_hub_download

    try:
        return hf_hub_download(repository, name, revision=revision, **options)
    except Exception as error:  # The hub's client raises errors of three unrelated families.
        # A mirror's 404 lacks the header by which the client knows it, and comes wrapped in another error.
        responses = (getattr(each, "response", None) for each in (error, error.__cause__))
        if any(response is not None and response.status_code == 404 for response in responses):
            return None
        raise _not_downloaded(repository, str(error).strip().splitlines()[0].rstrip(".")) from error


def _not_downloaded(repository: str, cause: str) -> ModelError:
    return ModelError(
        f"The model {repository} could not be downloaded ({cause}). Check its name and the network, "
        "or name another model or a local folder."
    )
