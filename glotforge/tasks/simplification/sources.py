"""Finds the files of each corpus that a workspace asks for."""

import re
from dataclasses import dataclass
from pathlib import Path

from glotforge.config.corpora import CORPORA, UNKNOWN_LICENCE, Corpus, Part
from glotforge.config.simplification import SimplificationExperiment
from glotforge.download.catalogue import DATASETS
from glotforge.util.errors import ConfigError
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.folder import Workspace

_SPLIT_NAMES = {"train": "train", "validation": "val", "test": "test"}
_FILE_OF_A_SPLIT = re.compile(
    r"(?:[^.~].*[ _.-])?(?:(?P<train>train)|(?P<validation>val|valid|validation|dev)|(?P<test>test))"
    r"\.(?:csv|tsv|xlsx|jsonl)(?:\.(?:gz|bz2|xz))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """A corpus in one layout. `folder` is relative to the data folder, or absolute."""

    name: str
    corpus: Corpus
    layout: str
    folder: str
    parts: tuple[Part, ...]
    dataset: str = ""
    """Its name in the download catalogue, if it can be there."""

    @property
    def format(self) -> str:
        """The name of its reader."""
        return self.corpus.format if self.layout == "original" else "multisim"

    def files_of(self, part: Part) -> list[DataFile]:
        """A part's files, whether or not they are there."""
        return [DataFile(self.dataset, self.folder, name) for name in part.files]

    @property
    def files(self) -> list[DataFile]:
        """Every part's files."""
        return [file for part in self.parts for file in self.files_of(part)]

    def is_present(self, workspace: Workspace) -> bool:
        """Whether any of its files is on this machine."""
        return any(file.find(workspace) for file in self.files)

    @property
    def absence(self) -> str:
        """Says that the corpus is missing, and how to supply it."""
        if self.layout == "folder":
            return (
                f"{self.name} is left out: {self.folder} has no file named like train.csv, val.csv or "
                f"test.csv. Correct simplification.folders.{self.name}.path."
            )
        access = " It is available on request from its authors." * (self.corpus.access == "on request")
        return (
            f"{self.name} is left out: the data folder has no {self.folder}/{self.files[-1].stem}.{access} "
            f"Put it there, or name its folder under [simplification.folders.{self.name}]."
        )


def corpus_names(workspace: Workspace) -> list[str]:
    """The corpora that are listed, that have a folder, or that an experiment names."""
    settings = workspace.settings
    named = {*settings.simplification.corpora, *settings.simplification.folders}
    for experiment in settings.experiments.values():
        if isinstance(experiment, SimplificationExperiment):
            named.update(experiment.data if experiment.is_trained else (), experiment.test or ())
    return sorted(name for name in named if name in CORPORA or name in settings.simplification.folders)


def corpus_of(workspace: Workspace, name: str) -> Corpus:
    """A corpus of the catalogue or of the user's own."""
    folder = workspace.settings.simplification.folders.get(name)
    if folder is None:
        if name not in CORPORA:
            raise ConfigError(
                f"There is no simplification corpus called {name!r}. Choose from {', '.join(CORPORA)}, "
                f"or add [simplification.folders.{name}] to glotforge.toml."
            )
        return CORPORA[name]
    corpus = CORPORA.get(name) or Corpus(
        title=name, language="", credit="", licence=UNKNOWN_LICENCE, access="own"
    )
    code = workspace.language(folder.language or corpus.language).code
    return corpus.model_copy(update={"language": code, "licence": folder.licence or corpus.licence})


def source_of(workspace: Workspace, name: str) -> Source:
    """The user's folder; or else the layout that is here, or can be downloaded, the preferred one first."""
    settings, corpus = workspace.settings.simplification, corpus_of(workspace, name)
    if name in settings.folders:
        folder = Path(settings.folders[name].path).expanduser()
        return Source(name, corpus, "folder", folder.as_posix(), _parts_in(workspace.data_folder / folder))
    language, stem = corpus.multisim.split("/")
    splits = tuple(
        Part.model_validate({"split": split, "files": [f"{stem}_{suffix}.csv"]})
        for split, suffix in _SPLIT_NAMES.items()
    )
    layouts = [
        Source(name, corpus, "multisim", f"simplification/multisim/{language}", splits, f"multisim/{name}")
    ]
    if corpus.parts:
        layouts.append(Source(name, corpus, "original", f"simplification/{name}", corpus.parts, name))
    return max(
        layouts,
        key=lambda source: (
            source.is_present(workspace),
            workspace.settings.data.download and source.dataset in DATASETS,
            source.layout == settings.layout,
        ),
    )


def _parts_in(folder: Path) -> tuple[Part, ...]:
    files = sorted(filter(Path.is_file, folder.iterdir())) if folder.is_dir() else []
    matches = filter(None, (_FILE_OF_A_SPLIT.fullmatch(file.name) for file in files))
    return tuple(Part.model_validate({"split": m.lastgroup, "files": [m.string]}) for m in matches)
