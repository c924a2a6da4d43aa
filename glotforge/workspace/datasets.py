"""Finds the labelled data sets in a workspace's data folder."""

from dataclasses import dataclass
from pathlib import Path

from glotforge.workspace.folder import Workspace


@dataclass(frozen=True)
class DataFile:
    """One split of a data set. `dataset` is its name in the download catalogue."""

    dataset: str
    folder: str
    stem: str

    def find(self, workspace: Workspace) -> Path | None:
        """The file, whatever its format and compression. `stem` may also be its whole name."""
        workspace.require_data_folder()
        if (named := workspace.data_folder / self.folder / self.stem).is_file():
            return named
        found = (workspace.data_folder / self.folder).glob(f"{self.stem}.*")
        return min((path for path in found if path.suffix.lower() in _SUFFIXES), default=None)

    @property
    def absence(self) -> str:
        """Says that the file is missing, and where to put it."""
        return f"There is no {self.folder}/{self.stem}.* in the data folder. Put it there to use it."


_SUFFIXES = (".txt", ".conll", ".iob2", ".xlsx", ".csv", ".tsv", ".jsonl", ".gz", ".bz2", ".xz")


def ner_file(language: str, split: str) -> DataFile:
    """Sentences with entities, in CoNLL format."""
    return DataFile(f"ner/{language}", f"ner/{language}", "dev" if split == "validation" else split)


def readability_file(language: str, split: str) -> DataFile:
    """Rated sentences, in the layout of ReadMe++."""
    stem = f"readme_{language}_{'val' if split == 'validation' else split}"
    return DataFile(f"readmepp/{language}", f"readability/readmepp/{language}", stem)
