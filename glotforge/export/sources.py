"""Where each row's text came from, and whether its licence lets it be passed on."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from glotforge.download.catalogue import DATASETS, Dataset
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.releases.reading import ReleasedLake
from glotforge.workspace.folder import TAGGED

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

    @classmethod
    def of(cls, dataset: Dataset) -> "Source":
        return cls(dataset.description, dataset.licence, dataset.origin)

    @property
    def is_open(self) -> bool:
        return is_open(self.licence)


_CONTRIBUTORS = "Wikipedia's contributors"
WIKIPEDIA_ASSUMED = Source("Wikipedia (assumed: the input names no licence)", "CC BY-SA", _CONTRIBUTORS)
SAMPLE = Source("Model-written sample data", "Apache 2.0", "glotforge")
RESULTS = Source("Figures that glotforge computed", "CC0", "")
RATED = Source("Sentences rated on the annotation page", UNKNOWN, "This benchmark's raters")
_LOST = Source("Stale rows, whose story is no longer in the benchmark", UNKNOWN, "")


class Provenance:
    """Traces the rows of one state of the benchmark to their sources."""

    def __init__(self, lake: ReleasedLake) -> None:
        self._lake, self._settings = lake, lake.release.settings
        self.is_model_written = bool(self._settings.get("data", {}).get("model_written"))

    def story(self, row: Row) -> Source:
        """Of a row that was made from the story that it names."""
        return self._stories.get(row["story_id"], (_LOST, ""))[0]

    def split_of(self, row: Row) -> str:
        """The split of the story that a row names. One that is lost must not be trained on."""
        return self._stories.get(row["story_id"], (_LOST, "test"))[1]

    def entities(self, row: Row) -> Source:
        """Of a labelled sentence, or its translation."""
        if row["origin"] == TAGGED:
            return self.story({"story_id": row["sentence_id"].rpartition(":")[0]})
        return self._gold_entities

    def book(self, row: Row) -> Source:
        """Of a passage."""
        name = row["collection"]
        path = Path(self._settings.get("books", {}).get("collections", {}).get(name, {}).get("path", ""))
        known = next((one for one in DATASETS.values() if path.is_relative_to(one.folder)), None)
        if self.is_model_written and not known:
            return SAMPLE
        return Source.of(known) if known else Source(f"The aligned texts called {name}", UNKNOWN, "")

    def puzzle(self, row: Row) -> Source:
        """Of a shuffled story or passage."""
        return self._book_sets.get(row["test_set"]) or self.story(row)

    def pair(self, row: Row) -> Source:
        """Of a simplification."""
        from glotforge.simplification.catalogue import CORPORA

        known = CORPORA.get(row["corpus"])
        return Source(known.title if known else row["corpus"], row["licence"], known.credit if known else "")

    @cached_property
    def _stories(self) -> dict[str, tuple[Source, str]]:
        source_of = cache(self._story_source)
        return {
            row["story_id"]: (source_of(row["licence"]), row["split"])
            for address in self._lake.release.addresses("stories")
            for row in self._lake.rows(address)
        }

    def _story_source(self, licence: str | None) -> Source:
        if not licence:
            return SAMPLE if self.is_model_written else WIKIPEDIA_ASSUMED
        if licence.upper().startswith("CC BY-SA"):
            return Source("Wikipedia", licence, _CONTRIBUTORS)
        return Source("Plots that name their own licence", licence, "")

    @cached_property
    def _book_sets(self) -> dict[str, Source]:
        passages = {row["test_set"]: row for row in self._lake.rows(Address("book_passages"))}
        return {test_set: self.book(row) for test_set, row in passages.items()}

    @cached_property
    def _gold_entities(self) -> Source:
        """CoNLL-2003's terms hold, unless the files are the sample's. Its own checksums give it away."""
        commit, conll = self._lake.commit(Address("ner_source")), DATASETS["ner/en"]
        made_from = commit.fingerprint if commit else {}
        is_conll = any(file.sha256 in made_from.values() for file in conll.files)
        return SAMPLE if made_from.get("setting data.model_written") and not is_conll else Source.of(conll)
