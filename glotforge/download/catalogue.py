"""The public data sets that glotforge can download, with their origins and licences."""

import tomllib
from pathlib import Path

from glotforge.validation import Section


class DatasetFile(Section):
    """One file of a data set."""

    name: str
    """Its name in the data set's folder. If only this one ends in .bz2, the file is compressed here."""
    upstream: str
    """Its path in the repository."""
    sha256: str | None = None


class Dataset(Section):
    """An entry of a file in entries/. A licence of "None stated" or "Not confirmed" grants no permission.

    Each file comes from <datasets_mirror>/<repository>/<revision>/<upstream>.
    """

    description: str
    repository: str
    revision: str
    credit: str
    licence: str
    approximate_bytes: int
    folder: str
    files: tuple[DatasetFile, ...]

    @property
    def origin(self) -> str:
        """Who made it and where it is published."""
        return f"{self.credit}; from github.com/{self.repository}"

    def paths(self, data_dir: Path) -> list[Path]:
        """Where its files lie in a data folder."""
        return [data_dir / self.folder / file.name for file in self.files]


DATASETS: dict[str, Dataset] = {
    name: Dataset.model_validate(entry)
    for path in sorted(Path(__file__).with_name("entries").glob("*.toml"))
    for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
