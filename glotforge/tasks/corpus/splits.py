"""Gives a work its split from its id alone, so that it is the same in every language and version."""

import unicodedata
from typing import Literal

from glotforge.util.hashing import unit_hash

Split = Literal["train", "validation", "test"]

_TRAIN_BELOW = 0.8
_VALIDATION_BELOW = 0.9


def work_id_of(title: str, wikidata_id: str | None) -> str:
    """The Wikidata id where it is known, or else the normalised title."""
    return wikidata_id or " ".join(unicodedata.normalize("NFKC", title).casefold().replace("_", " ").split())


def split_of(work_id: str, is_zero_shot: bool = False) -> Split:
    """80/10/10. A zero-shot language is never trained on, so its training share joins its test split."""
    position = unit_hash(work_id)
    if position < _TRAIN_BELOW:
        return "test" if is_zero_shot else "train"
    return "validation" if position < _VALIDATION_BELOW else "test"
