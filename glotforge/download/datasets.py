"""Downloads a data set of the catalogue into a data folder."""

import bz2
from pathlib import Path

from glotforge.config.download import DownloadSettings
from glotforge.download.catalogue import DATASETS
from glotforge.util.errors import ConfigError
from glotforge.util.folders import replacing_file
from glotforge.util.progress import notice


def fetch_dataset(name: str, settings: DownloadSettings, data_dir: Path) -> list[Path]:
    """The data set's files, in the catalogue's order. The network is used only for those that are missing."""
    if name not in DATASETS:
        raise ConfigError(f"There is no data set called {name!r}. Choose one of {', '.join(DATASETS)}.")
    dataset = DATASETS[name]
    paths = dataset.paths(data_dir)
    if all(path.is_file() for path in paths):
        return paths
    from glotforge.download.client import Client  # `status` does not need httpx.
    from glotforge.download.files import RemoteFile, download_files, downloading_into

    notice(f"Downloading {name}: {dataset.origin}. Licence: {dataset.licence}.")
    # A lock of their own, or a training would wait hours for a dump that it does not need.
    with downloading_into(data_dir, ".datasets.lock"), Client(settings) as client:
        missing = {path: file for path, file in zip(paths, dataset.files, strict=True) if not path.is_file()}
        # A set is put in place only once it is whole, so that no stage takes a part for all of it.
        drafts = {path: data_dir / ".downloading" / path.relative_to(data_dir) for path in missing}
        remotes = {}
        for path, file in missing.items():
            url = dataset.url(file, settings)
            remotes[drafts[path]] = RemoteFile(url, client.size(url), checksum=file.sha256)
        download_files(client, remotes, f"Downloading {name}")
        for path, file in missing.items():
            content = drafts[path].read_bytes()
            is_to_compress = path.suffix == ".bz2" and not file.upstream.endswith(".bz2")
            with replacing_file(path) as draft:
                draft.write_bytes(bz2.compress(content) if is_to_compress else content)
            drafts[path].unlink()
    return paths
