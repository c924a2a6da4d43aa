"""Finds the labelled data sets in a workspace's data folder, and downloads those that it lacks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from glotforge.download.catalogue import DATASETS
from glotforge.download.datasets import fetch_dataset
from glotforge.util.errors import DownloadError
from glotforge.workspace.folder import Workspace


@dataclass(frozen=True)
class DataFile:
    """One split of a data set. `dataset` is its name in the download catalogue."""

    dataset: str
    folder: str
    stem: str

    def find(self, workspace: Workspace) -> Path | None:
        """The file, if it is there."""
        return workspace.dataset_path(self.folder, self.stem)

    @property
    def absence(self) -> str:
        """Says that the file is missing, and where to put it."""
        return f"There is no {self.folder}/{self.stem}.* in the data folder. Put it there to use it."


def not_downloaded(workspace: Workspace, files: Iterable[DataFile]) -> list[str]:
    """The data sets of these files that are to be downloaded, and are not here."""
    public = (file for file in files if workspace.settings.data.download and file.dataset in DATASETS)
    return list(dict.fromkeys(file.dataset for file in public if file.find(workspace) is None))


def download_missing(workspace: Workspace, files: Sequence[DataFile], needs_all: bool) -> list[str]:
    """Say why each data set that failed did so. It is an error if all are needed, or if none is left."""
    faults = []
    for name in not_downloaded(workspace, files):
        try:
            fetch_dataset(name, workspace.settings.download, workspace.data_folder)
        except DownloadError as error:
            faults.append(f"{name} could not be downloaded: {error}")
    if faults and (needs_all or not any(file.find(workspace) for file in files)):
        raise DownloadError(faults[0])
    return faults


def ner_file(language: str, split: str) -> DataFile:
    """Sentences with entities, in CoNLL format."""
    return DataFile(f"ner/{language}", f"ner/{language}", "dev" if split == "validation" else split)


def readability_file(language: str, split: str) -> DataFile:
    """Rated sentences, in the layout of ReadMe++."""
    stem = f"readme_{language}_{'val' if split == 'validation' else split}"
    return DataFile(f"readmepp/{language}", f"readability/readmepp/{language}", stem)
