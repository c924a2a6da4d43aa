"""Where each row's text came from, and whether its licence lets it be passed on."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from glotforge.config.corpora import CORPORA
from glotforge.config.names import CODE_SWITCHED, CONTROL, DOCUMENTS
from glotforge.download.catalogue import DATASETS, Dataset
from glotforge.lake.commits import PartitionId
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import SPLITS, Row
from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace

# Only what is known to be open passes, so that a licence worded in a new way is left out, not let out.
_OPEN = re.compile(
    r"(cc0|public domain|mit|apache|bsd( [23] clause)?|gfdl|odc by|cc by( sa)?"
    r"|creative commons attribution( share ?alike)?)"
    r"( licen[cs]e)?( v?\d(\.\d)?)?( international| unported)?( licen[cs]e)?"
    r"|https?://creativecommons\.org/(licenses/by( sa)?|publicdomain/zero)/\d\.\d/?"
)
UNKNOWN = "Not recorded"


@cache
def is_open(licence: str) -> bool:
    """Whether a licence allows redistribution for any purpose."""
    return bool(_OPEN.fullmatch(" ".join(re.split(r"[\s_-]+", licence.strip().lower()))))


@dataclass(frozen=True, order=True)
class Source:
    """A body of text under one licence."""

    name: str
    licence: str
    credit: str
    translator: str = ""
    """The non-commercial model that translated it, if one did."""

    @classmethod
    def of(cls, dataset: Dataset) -> "Source":
        return cls(dataset.description, dataset.licence, dataset.origin)

    @property
    def is_open(self) -> bool:
        return is_open(self.licence)

    @property
    def terms(self) -> str:
        """The strictest that hold."""
        return (
            "Non-commercial: NLLB is under CC BY-NC 4.0" if self.translator and self.is_open else self.licence
        )


_CONTRIBUTORS = "Wikipedia's contributors"
SAMPLE = Source("Model-written sample data", "Apache 2.0", "glotforge")
RESULTS = Source("Figures that glotforge computed", "CC0", "")
RATED = Source("Sentences rated on the annotation page", UNKNOWN, "This benchmark's raters")
_UNDECLARED = Source("Plots of unknown origin, for want of data.licence", UNKNOWN, "")
_LOST = Source("Stale rows, whose story is no longer in the benchmark", UNKNOWN, "")
_TRANSLATING = ("translations", "corpus_translations", "book_passages", "ner_silver")


def corpus_source(name: str, licence: str) -> Source:
    """Of a simplification corpus, given the licence that it was published under."""
    known = CORPORA.get(name)
    if known and known.is_from_wikipedia and is_open(licence):
        return Source(known.title, "CC BY-SA", f"{known.credit} ({licence}), and {_CONTRIBUTORS}")
    return Source(known.title if known else name, licence, known.credit if known else "")


class Provenance:
    """Traces the rows of one state of the benchmark to their sources: a release's, or else `workspace`'s."""

    def __init__(self, lake: Lake, workspace: Workspace | None = None) -> None:
        self.lake, self._workspace = lake, workspace
        self._release = lake.release if isinstance(lake, ReleasedLake) else None
        if self._release:
            self._settings = self._release.settings
        else:
            # A wiki whose dump is gone has left the benchmark, though the settings name it.
            self._settings = workspace.settings.model_dump() | {"wikis": workspace.wikis} if workspace else {}
        self._data = self._settings.get("data", {})
        self.is_model_written = bool(self._data.get("model_written"))

    def plot(self, row: Row) -> Source:
        """Of a narrative or a story. Only a dump's header shows that text is Wikipedia's."""
        licence, is_dump = row["licence"], row["source"] == "dump"
        if row["source"] == DOCUMENTS:
            corpus = self._settings.get("corpora", {}).get(row["language"], {})
            licence = licence or corpus.get("licence") or UNKNOWN
            return Source(f"The documents of {row['language']}", licence, corpus.get("credit") or "")
        if licence and is_dump and licence.startswith("CC BY-SA"):
            return Source("Wikipedia", licence, _CONTRIBUTORS)
        if not licence and is_dump and self.is_model_written:
            return SAMPLE
        if declared := licence or self._data.get("licence"):
            return Source("Plots whose licence was declared", declared, self._data.get("credit") or "")
        return _UNDECLARED

    def story(self, row: Row) -> Source:
        """Of a row that was made from the story that it names."""
        return self._stories.get(row["story_id"], (_LOST, ""))[0]

    def translated_story(self, row: Row) -> Source:
        """Of a machine translation of the story that a row names."""
        return self.translated(self.story(row))

    def split_of(self, row: Row) -> str:
        """The split of the story that a row names. One that is lost must not be trained on."""
        return self._stories.get(row["story_id"], (_LOST, "test"))[1]

    def entities(self, row: Row) -> Source:
        """Of a labelled sentence. A tagged one has its story's id where a gold one has its split."""
        origin = row["sentence_id"].rpartition(":")[0]
        return (
            (self.own_entities or self._gold_entities)
            if origin in SPLITS
            else self.story({"story_id": origin})
        )

    def dataset(self, name: str) -> Source:
        """Of a row of a labelled data set, given its name in the download catalogue."""
        if self.is_model_written and name not in self._real_datasets:
            return SAMPLE
        return Source.of(DATASETS[name]) if name in DATASETS else Source(f"The data set {name}", UNKNOWN, "")

    @property
    def own_entities(self) -> Source | None:
        """Of the labelled sentences, if they are the user's own."""
        is_own = self._settings.get("ner", {}).get("folder")
        return Source("The labelled sentences in ner.folder", UNKNOWN, "") if is_own else None

    def book(self, row: Row) -> Source:
        """Of a passage."""
        name = row["collection"]
        path = Path(self._settings.get("books", {}).get("collections", {}).get(name, {}).get("path", ""))
        known = next((one for one in DATASETS.values() if path.is_relative_to(one.folder)), None)
        source = Source.of(known) if known else Source(f"The aligned texts called {name}", UNKNOWN, "")
        source = SAMPLE if self.is_model_written and not known else source
        return self.translated(source) if row["variant"] == "machine" else source

    def puzzle(self, row: Row) -> Source:
        """Of a shuffled story or passage."""
        source = self._book_sets.get(row["test_set"]) or self.story(row)
        is_switched = row["test_set"].startswith(CODE_SWITCHED) and not row["test_set"].startswith(CONTROL)
        return self.translated(source) if is_switched else source

    def translated(self, source: Source) -> Source:
        """Of a machine translation of text from `source`."""
        return replace(source, translator=self._nllb) if self._nllb else source

    @cached_property
    def _nllb(self) -> str:
        """The translator's name, if it is NLLB. Where its type was not recorded, only T5's name clears it."""
        if self._release is None:
            return ""
        commits = (self.lake.commit(p) for asset in _TRANSLATING for p in self._release.partition_ids(asset))
        used = {key for commit in commits if commit and commit.rows for key in commit.fingerprint}
        configured = self._settings.get("translation", {}).get("model")
        for name in (name for name in sorted(self._release.pretrained_models) if f"model {name}" in used):
            stem = PurePosixPath(name).name.lower()
            guess = "m2m_100" if "nllb" in stem or (name == configured and "t5" not in stem) else None
            if self._release.model_types.get(name, guess) == "m2m_100":
                return name
        return ""

    @cached_property
    def _stories(self) -> dict[str, tuple[Source, str]]:
        shared: dict[Source, Source] = {}
        return {
            row["story_id"]: (shared.setdefault(source := self.plot(row), source), row["split"])
            for code in {*self._settings.get("wikis", ()), *self._settings.get("corpora", ())}
            for row in self.lake.rows(PartitionId("stories", code))
        }

    @cached_property
    def _real_datasets(self) -> set[str]:
        """Those with a published file in the data folder. Its checksum gives it away."""
        if (workspace := self._workspace) is None:
            return set(DATASETS)
        return {
            name
            for name, dataset in DATASETS.items()
            for file in dataset.files
            if (path := workspace.data_folder / dataset.folder / file.name).is_file()
            and workspace.checksums.of(path) == file.sha256
        }

    @cached_property
    def _book_sets(self) -> dict[str, Source]:
        passages = {row["test_set"]: row for row in self.lake.rows(PartitionId("book_passages"))}
        return {test_set: self.book(row) for test_set, row in passages.items()}

    @cached_property
    def _gold_entities(self) -> Source:
        """CoNLL-2003's terms hold, unless the files are the sample's. Its own checksums give it away."""
        commit, conll = self.lake.commit(PartitionId("ner_source")), DATASETS["ner/en"]
        made_from = commit.fingerprint if commit else {}
        is_conll = any(file.sha256 in made_from.values() for file in conll.files)
        return SAMPLE if made_from.get("setting data.model_written") and not is_conll else Source.of(conll)
