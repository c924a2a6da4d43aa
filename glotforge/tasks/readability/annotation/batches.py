"""Hands out batches to raters, and checks what they send back."""

import unicodedata
from collections.abc import Container, Mapping, Sequence
from typing import Any

from glotforge.stats.agreement import Agreement, agreement
from glotforge.tasks.readability.annotation.roster import Roster
from glotforge.tasks.readability.annotation.sentences import Sentence, directions_of
from glotforge.tasks.readability.annotation.store import Judgement, RatingStore
from glotforge.util.hashing import digest, unit_hash
from glotforge.util.iteration import chunks

MAX_NAME_CHARACTERS = 64
_STEPS = {"-": -0.3, "": 0.0, "+": 0.3}
SCALE = {
    f"{level}{sign}": round(level + step, 1)
    for level in range(1, 7)
    for sign, step in _STEPS.items()
    if 1 <= level + step <= 6
}
LABELS = {rating: label for label, rating in SCALE.items()}


class Refusal(Exception):
    """A request that cannot be met. The message is shown on the page."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def rater_of(name: str) -> str:
    """A name as it is stored: "Ann Lee" and "ann  lee" are one rater."""
    rater = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    kinds = set(map(unicodedata.category, rater))
    if kinds <= {"Cf", "Zs"} or kinds & {"Cc", "Cs"} or len(rater) > MAX_NAME_CHARACTERS:
        raise Refusal(f"Sign in with a name of 1 to {MAX_NAME_CHARACTERS} printable characters.")
    return rater


class Batches:
    """A file's sentences in consecutive batches, numbered from 1. Every rater gets every batch."""

    def __init__(self, sentences: Sequence[Sentence], size: int, store: RatingStore) -> None:
        self.store = store
        self.batches = list(chunks(sentences, size))
        self.ids = {sentence.id for sentence in sentences}
        self.directions = directions_of(sentences)
        self._numbers = {_key_of(batch): number for number, batch in enumerate(self.batches, 1)}

    def view(self, name: str, number: int | None = None, drafts: Sequence[str] = ()) -> dict[str, Any]:
        """Batch `number`, or else the rater's first unfinished one. With none left, its number is None.

        `drafts` are the keys of batches with unsent work. The answer gives their present numbers.
        """
        roster = Roster(self.store.decisions())
        rater = roster.main_name(rater_of(name))
        judged = self._judged(rater)
        unfinished = self.unfinished(judged)
        if number is None:
            number = min(unfinished, default=None)
        # Each rater starts from another order, so that the file's order sways nobody.
        shown = sorted(
            [] if number is None else self._batch(number),
            key=lambda s: (judged[s.id].rank if s.id in judged else 0, unit_hash(rater, s.id)),
        )
        return {
            "number": number,
            "key": _key_of(shown),
            "revision": _revision(shown, judged),
            "numbers": {key: self._numbers[key] for key in drafts if key in self._numbers},
            "is_new": not judged,
            "is_withdrawn": rater in roster.withdrawn,
            "merged_into": None if rater == rater_of(name) else rater,
            "batches": len(self.batches),
            "finished": len(self.batches) - len(unfinished),
            "sentences": [
                sentence._asdict()
                | {
                    "direction": self.directions[sentence.id],
                    "label": LABELS.get(judged[sentence.id].rating, "") if sentence.id in judged else "",
                }
                for sentence in shown
            ],
            "agreement": self.agreement()._asdict(),
        }

    def submit(self, name: str, number: int, labelled: Sequence[tuple[str, str]], revision: str) -> None:
        """Save a whole batch: its sentence ids, easiest first, each with a label such as "3+".

        `revision` is what the page showed as saved. A save that the rater has not seen is not replaced.
        """
        rater, batch = rater_of(name), {sentence.id: sentence for sentence in self._batch(number)}
        if sorted(key for key, _ in labelled) != sorted(batch):
            raise Refusal("These are no longer the sentences of this batch. Reload the page.", 409)
        if any(label not in SCALE for _, label in labelled):
            raise Refusal(f"Give every sentence one of the ratings {', '.join(SCALE)}.")
        sent = {key: Judgement(SCALE[label], rank) for rank, (key, label) in enumerate(labelled, 1)}

        def check() -> None:
            sentences, held = (
                self._batch(number),
                self._judged(Roster(self.store.decisions()).main_name(rater)),
            )
            # The same ratings may come twice, if the first answer was lost.
            if _revision(sentences, held) not in (revision, _revision(sentences, sent)):
                raise Refusal(f"Not saved: batch {number} was changed elsewhere meanwhile.", 409)

        self.store.submit(rater, [(batch[key], one.rating) for key, one in sent.items()], check)

    def unfinished(self, rated: Container[str]) -> list[int]:
        """The numbers of the batches that have a sentence whose id is not among these."""
        return [n for n, batch in enumerate(self.batches, 1) if any(s.id not in rated for s in batch)]

    def agreement(self) -> Agreement:
        """Krippendorff's α on this file's sentences."""
        return agreement(
            [judgement.rating for judgement in by_rater.values()]
            for key, by_rater in self.store.judgements().items()
            if key in self.ids
        )

    def _judged(self, rater: str) -> dict[str, Judgement]:
        judgements = self.store.judgements(with_withdrawn=True)
        return {key: by_rater[rater] for key, by_rater in judgements.items() if rater in by_rater}

    def _batch(self, number: int) -> list[Sentence]:
        if not 1 <= number <= len(self.batches):
            raise Refusal(f"There are batches 1 to {len(self.batches)}. Choose one of them.", 404)
        return self.batches[number - 1]


def _key_of(batch: Sequence[Sentence]) -> str:
    """Unlike its number, a batch keeps this when other rows of the file are added or removed."""
    return digest(sorted(sentence.id for sentence in batch))[:16]


def _revision(batch: Sequence[Sentence], judged: Mapping[str, Judgement]) -> str:
    return digest(sorted((s.id, *judged[s.id]) for s in batch if s.id in judged))[:16]
