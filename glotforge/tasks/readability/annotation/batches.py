"""Hands out batches to raters, and checks what they send back."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from glotforge.stats.agreement import Agreement, agreement
from glotforge.tasks.readability.annotation.sentences import Sentence, directions_of
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.hashing import unit_hash
from glotforge.util.iteration import chunks

MAX_NAME_CHARACTERS = 64
_STEPS = {"-": -0.3, "": 0.0, "+": 0.3}
SCALE = {
    f"{level}{sign}": round(level + step, 1)
    for level in range(1, 7)
    for sign, step in _STEPS.items()
    if 1 <= level + step <= 6
}
_LABELS = {rating: label for label, rating in SCALE.items()}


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
        self._ids = {sentence.id for sentence in sentences}
        self._directions = directions_of(sentences)

    def view(self, name: str, number: int | None = None) -> dict[str, Any]:
        """Batch `number`, or else the rater's first unfinished one. With none left, its number is None."""
        rater = rater_of(name)
        judged = {
            key: by_rater[rater] for key, by_rater in self.store.judgements().items() if rater in by_rater
        }
        unfinished = [n for n, batch in enumerate(self.batches, 1) if any(s.id not in judged for s in batch)]
        if number is None:
            number = min(unfinished, default=None)
        # Each rater starts from another order, so that the file's order sways nobody.
        shown = sorted(
            [] if number is None else self._batch(number),
            key=lambda s: (judged[s.id].rank if s.id in judged else 0, unit_hash(rater, s.id)),
        )
        return {
            "number": number,
            "batches": len(self.batches),
            "finished": len(self.batches) - len(unfinished),
            "sentences": [
                sentence._asdict()
                | {
                    "direction": self._directions[sentence.id],
                    "label": _LABELS.get(judged[sentence.id].rating, "") if sentence.id in judged else "",
                }
                for sentence in shown
            ],
            "agreement": self.agreement()._asdict(),
        }

    def submit(self, name: str, number: int, labelled: Sequence[tuple[str, str]]) -> None:
        """Save a whole batch: its sentence ids, easiest first, each with a label such as "3+"."""
        rater, batch = rater_of(name), {sentence.id: sentence for sentence in self._batch(number)}
        if sorted(key for key, _ in labelled) != sorted(batch):
            raise Refusal("These are no longer the sentences of this batch. Reload the page.", 409)
        if any(label not in SCALE for _, label in labelled):
            raise Refusal(f"Give every sentence one of the ratings {', '.join(SCALE)}.")
        self.store.submit(rater, [(batch[key], SCALE[label]) for key, label in labelled])

    def agreement(self) -> Agreement:
        """Krippendorff's α on this file's sentences."""
        return agreement(
            [judgement.rating for judgement in by_rater.values()]
            for key, by_rater in self.store.judgements().items()
            if key in self._ids
        )

    def _batch(self, number: int) -> list[Sentence]:
        if not 1 <= number <= len(self.batches):
            raise Refusal(f"There are batches 1 to {len(self.batches)}. Choose one of them.", 404)
        return self.batches[number - 1]
