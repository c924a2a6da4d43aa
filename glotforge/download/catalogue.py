"""The public data sets that glotforge can download, with their origins and licences."""

import tomllib
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from glotforge.config.download import GITHUB, DownloadSettings
from glotforge.formats.toml import Section

GITHUB_LFS = "https://media.githubusercontent.com/media"


class DatasetFile(Section):
    """One file of a data set."""

    name: str
    """Its name in the data set's folder. If only this one ends in .bz2, the file is compressed here."""
    upstream: str
    """Its path in the repository."""
    revision: str | None = None
    """Where it is pinned to another commit than its data set."""
    sha256: str | None = None


class Dataset(Section):
    """An entry of a file in entries/. A licence of "None stated" or "Not confirmed" grants no permission.

    Each file comes from <mirror>/<repository>/<revision>/<upstream>.
    """

    description: str
    repository: str
    revision: str
    credit: str
    licence: str
    approximate_bytes: int
    folder: str
    files: tuple[DatasetFile, ...]
    host: Literal["github", "opus"] = "github"
    lfs: bool = False
    """Whether GitHub keeps the files in Git LFS, and so serves them from another host."""

    @property
    def origin(self) -> str:
        """Who made it and where it is published."""
        site = "opus.nlpl.eu, " if self.host == "opus" else "github.com/"
        return f"{self.credit}; from {site}{self.repository}"

    def url(self, file: DatasetFile, settings: DownloadSettings) -> str:
        """Where one of its files is published."""
        mirror = settings.opus_mirror if self.host == "opus" else settings.datasets_mirror
        if self.lfs and mirror == GITHUB:
            mirror = GITHUB_LFS
        return f"{mirror}/{self.repository}/{file.revision or self.revision}/{quote(file.upstream)}"

    def paths(self, data_dir: Path) -> list[Path]:
        """Where its files lie in a data folder."""
        return [data_dir / self.folder / file.name for file in self.files]


DATASETS: dict[str, Dataset] = {
    name: Dataset.model_validate(entry)
    for path in sorted(Path(__file__).with_name("entries").glob("*.toml"))
    for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def dataset_with(file: str) -> str | None:
    """The data set that has this file of a data folder, which may be named without its ending."""
    files = ((name, f"{one.folder}/{own.name}.") for name, one in DATASETS.items() for own in one.files)
    return next((name for name, path in files if path.startswith(f"{file}.")), None)
