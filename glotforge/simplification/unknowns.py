"""Puts back the characters that a tokenizer does not know, such as the ñ of a name in T5."""

from collections.abc import Sequence
from typing import Any

# Stands for an unknown token while the rest is decoded. Tokenizers strip this character from their input.
_GAP = "\x01"


def restore_unknowns(tokenizer: Any, source: str, output: Sequence[str]) -> str:
    """The output's text. Each unknown token takes the characters of the source's that has its neighbours."""
    unknown = tokenizer.unk_token
    tokens = [token for token in output if token == unknown or not _is_special(tokenizer, token)]
    text = tokenizer.convert_tokens_to_string([_GAP if token == unknown else token for token in tokens])
    if unknown in tokens:
        encoded = tokenizer(source, return_offsets_mapping=True)
        read = tokenizer.convert_ids_to_tokens(encoded["input_ids"])
        lost = {
            place: source[start:end].strip()
            for place, (start, end) in enumerate(encoded["offset_mapping"])
            if read[place] == unknown
        }
        for place in (place for place, token in enumerate(tokens) if token == unknown):
            likeness = {other: _shared_neighbours(tokens, place, read, other) for other in lost}
            text = text.replace(_GAP, lost[max(likeness, key=likeness.__getitem__)] if lost else "", 1)
    return " ".join(text.split())


def _is_special(tokenizer: Any, token: str) -> bool:
    return token in (tokenizer.pad_token, tokenizer.eos_token) or "<extra_id_" in token


def _shared_neighbours(first: Sequence[str], at: int, second: Sequence[str], other: int) -> int:
    return sum(
        0 <= at + step < len(first)
        and 0 <= other + step < len(second)
        and first[at + step] == second[other + step]
        for step in (-3, -2, -1, 1, 2, 3)
    )
