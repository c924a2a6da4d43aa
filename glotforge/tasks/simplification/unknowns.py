"""Puts back the characters that a tokenizer does not know, such as T5's ñ, or that it normalises."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial
from typing import Any

import regex

# Stands for an unknown token while the rest is decoded. Tokenizers strip this character from their input.
_GAP = "\x01"


def restore_unknowns(tokenizer: Any, source: str, output: Sequence[str]) -> str:
    """The output's text. Each unknown token takes the characters of the source's that has its neighbours.

    If the source has none, the output cannot be read, and the text is empty.
    """
    unknown = tokenizer.unk_token
    silent = (tokenizer.pad_token, tokenizer.eos_token)
    tokens = [token for token in output if token not in silent and "<extra_id_" not in token]
    text = tokenizer.convert_tokens_to_string([_GAP if token == unknown else token for token in tokens])
    if unknown in tokens:
        encoded = tokenizer(source, return_offsets_mapping=True)
        read = tokenizer.convert_ids_to_tokens(encoded["input_ids"])
        lost = {
            place: source[start:end].strip()
            for place, (start, end) in enumerate(encoded["offset_mapping"])
            if read[place] == unknown
        }
        if not lost:
            return ""
        for place in (place for place, token in enumerate(tokens) if token == unknown):
            nearest = max(lost, key=partial(_shared_neighbours, tokens, place, read))
            text = text.replace(_GAP, lost[nearest], 1)
    return " ".join(text.split())


def restore_forms(source: str, output: str) -> str:
    """SentencePiece reads １０？ as 10? and m² as m2. What the output copies gets the source's form again."""
    forms = regex.findall(r"\X", source)
    plain = [unicodedata.normalize("NFKC", form) for form in forms]
    if plain == forms:
        return output
    # Punctuation that the model adds takes the source's form too, except inside a number.
    marks = {
        read: form for form, read in zip(forms, plain, strict=True) if form != read and read in ",?!:;()"
    }
    pieces = [marks.get(character, character) for character in output]
    for found in regex.finditer(r"(?<=\d)[,:](?=\d)", output):
        pieces[found.start()] = found[0]
    read = "".join(plain)
    matcher = SequenceMatcher(None, read, output, autojunk=False)
    place = {start + n: at + n for start, at, size in matcher.get_matching_blocks() for n in range(size)}
    # A passage that was moved is found by its context.
    start = 0
    for form, piece in zip(forms, plain, strict=True):
        at = place.get(start, -1)
        if (
            at < 0
            and form != piece
            and (at := output.find(read[max(0, start - 1) : start + len(piece)])) >= 0
        ):
            at += start > 0
        if at >= 0 and output.startswith(piece, at):
            pieces[at : at + len(piece)] = [form, *[""] * (len(piece) - 1)]
        start += len(piece)
    return "".join(pieces)


def _shared_neighbours(first: Sequence[str], at: int, second: Sequence[str], other: int) -> int:
    return sum(
        0 <= at + step < len(first)
        and 0 <= other + step < len(second)
        and first[at + step] == second[other + step]
        for step in (-3, -2, -1, 1, 2, 3)
    )
