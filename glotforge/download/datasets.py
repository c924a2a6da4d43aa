"""Downloads a data set of the catalogue into a data folder."""

import bz2
from pathlib import Path

from glotforge.download.catalogue import DATASETS, DatasetFile
from glotforge.download.client import Client
from glotforge.download.files import RemoteFile, download_files, downloading_into, part_path
from glotforge.download.settings import DownloadSettings
from glotforge.errors import ConfigError
from glotforge.progress import notice


def fetch_dataset(name: str, settings: DownloadSettings, data_dir: Path) -> list[Path]:
    """The data set's files, in the catalogue's order. The network is used only for those that are missing."""
    if name not in DATASETS:
        raise ConfigError(f"There is no data set called {name!r}. Choose one of {', '.join(DATASETS)}.")
    dataset = DATASETS[name]
    paths = dataset.paths(data_dir)
    if all(path.is_file() for path in paths):
        return paths
    notice(f"Downloading {name}: {dataset.origin}. Licence: {dataset.licence}.")
    with downloading_into(data_dir), Client(settings) as client:
        missing = {path: file for path, file in zip(paths, dataset.files, strict=True) if not path.is_file()}
        remotes = {}
        for path, file in missing.items():
            url = dataset.url(file, settings)
            remotes[_as_published(path, file)] = RemoteFile(url, client.size(url), checksum=file.sha256)
        download_files(client, remotes, f"Downloading {name}")
        for path, file in missing.items():
            if (published := _as_published(path, file)) != path:
                _compress(published, path)
    return paths


def _as_published(path: Path, file: DatasetFile) -> Path:
    return path.with_suffix("") if path.suffix == ".bz2" and not file.upstream.endswith(".bz2") else path


def _compress(source: Path, target: Path) -> None:
    part_path(target).write_bytes(bz2.compress(source.read_bytes()))
    part_path(target).replace(target)
    source.unlink()
