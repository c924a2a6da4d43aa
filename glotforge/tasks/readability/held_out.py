"""Keeps the sentences of every test set out of what a rater or a tagger learns from, or is tuned on."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from glotforge.config.readability import MEDREADME, RATINGS
from glotforge.tasks.readability.corpora import JARGON_FILE, read_split, readability_experiments
from glotforge.tasks.readability.jargon_file import JargonSentence, read_jargon
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.text.normalising import sentence_key
from glotforge.workspace.folder import Workspace


def tested_sources(workspace: Workspace) -> list[str]:
    """Every language of ReadMe++ that an experiment names, MedReadMe, and users' ratings if any uses them."""
    experiments = readability_experiments(workspace).values()
    languages = {code for each in experiments for code in (*each.languages, *(each.test_languages or ()))}
    uses_ratings = any(RATINGS in each.data for each in experiments)
    return [*sorted(languages), MEDREADME, *([RATINGS] if uses_ratings else [])]


@dataclass
class FittingData:
    """Training and validation sentences that are in no test set. The others are counted in `drops`."""

    workspace: Workspace
    tested_sources: Sequence[str]
    drops: Counter[str] = field(default_factory=Counter)
    note: Callable[[str], object] = lambda _: None
    _read: dict[tuple[str, str], list[RatedSentence]] = field(default_factory=dict, init=False)

    def rated(self, source: str, split: str) -> list[RatedSentence]:
        """A source's train or validation split."""
        if (source, split) not in self._read:  # Once only, so that each drop counts once.
            self._read[source, split] = [
                each
                for each in read_split(self.workspace, source, split, self.note)
                if self._keeps(source, sentence_key(each.text) in self._tested)
            ]
        return self._read[source, split]

    def jargon(self) -> list[JargonSentence]:
        """The sentences with marked jargon, less that file's own test split too."""
        path = JARGON_FILE.find(self.workspace)
        keyed = [(sentence_key(" ".join(s.sentence.tokens)), s) for s in (read_jargon(path) if path else ())]
        tested = self._tested | {key for key, each in keyed if each.split == "test"}
        return [each for key, each in keyed if each.split != "test" and self._keeps(MEDREADME, key in tested)]

    def _keeps(self, source: str, is_tested: bool) -> bool:
        if is_tested:
            self.drops[f"{source}: also_in_test"] += 1
        return not is_tested

    @cached_property
    def _tested(self) -> set[str]:
        splits = (read_split(self.workspace, source, "test") for source in self.tested_sources)
        return {sentence_key(sentence.text) for split in splits for sentence in split}
