"""The experiments of this task, and the rated sentences that their `data` names."""

from collections.abc import Callable

from glotforge.config.readability import CEFR_SP, COMPDS, MEDREADME, RATINGS, ReadabilityExperiment
from glotforge.lake.commits import PartitionId
from glotforge.tasks.readability.rated import (
    RatedSentence,
    read_cefr_sp,
    read_compds,
    read_medreadme,
    read_rated,
)
from glotforge.text.normalising import visible_line
from glotforge.util.hashing import unit_hash
from glotforge.workspace.datasets import DataFile, readability_file
from glotforge.workspace.folder import Workspace

MEDREADME_FILE = DataFile("medreadme", "readability/medreadme", "readability")
JARGON_FILE = DataFile("medreadme/jargon", "readability/medreadme", "jargon.json")
# This one is not in the download catalogue.
COMPDS_FILE = DataFile("compds", "readability/compds", "complexity_ds_en")
CEFR_SP_PARTS = {"Wikiauto": "cefr-sp", "SCoRE": "cefr-sp", "Newsela": "cefr-sp/newsela"}


def readability_experiments(workspace: Workspace) -> dict[str, ReadabilityExperiment]:
    """This task's experiments, by name."""
    experiments = workspace.settings.experiments
    return {name: each for name, each in experiments.items() if isinstance(each, ReadabilityExperiment)}


def files_of(source: str, split: str) -> list[DataFile]:
    """The files that hold a split. Any source but the named ones is a language of ReadMe++."""
    if source == CEFR_SP:
        ending = "dev" if split == "validation" else split
        return [
            DataFile(dataset, "readability/cefr-sp", f"CEFR-SP_{part}_{ending}")
            for part, dataset in CEFR_SP_PARTS.items()
        ]
    named = {MEDREADME: [MEDREADME_FILE], COMPDS: [COMPDS_FILE], RATINGS: []}
    return named.get(source, [readability_file(source, split)])


def read_split(
    workspace: Workspace, source: str, split: str, note: Callable[[str], object] = lambda _: None
) -> list[RatedSentence]:
    """A source's sentences for train, validation or test. `note` is told of a missing source.

    To learn from them or tune on them, go through `FittingData`.
    """
    return [each._replace(text=visible_line(each.text)) for each in _read(workspace, source, split, note)]


def _read(
    workspace: Workspace, source: str, split: str, note: Callable[[str], object]
) -> list[RatedSentence]:
    if source == RATINGS:
        return [
            RatedSentence(row["text"], row["rating"], row["language"])
            for row in workspace.lake.sorted_rows(PartitionId(RATINGS))
            if row["split"] == split
        ]
    files = files_of(source, split)
    paths = [path for file in files if (path := file.find(workspace))]
    if not paths:
        note(files[0].absence)
        return []
    if source == MEDREADME:
        return read_medreadme(paths[0], split)
    if source == CEFR_SP:
        return [sentence for path in paths for sentence in read_cefr_sp(path)]
    if source == COMPDS:
        return [sentence for sentence in read_compds(paths[0]) if _hashed_split(sentence.text) == split]
    return read_rated(paths[0], source)


def _hashed_split(key: str) -> str:
    """For data that comes with no splits: a tenth for test, and a tenth for validation."""
    draw = unit_hash("readability split", key)
    return "test" if draw < 0.1 else "validation" if draw < 0.2 else "train"
