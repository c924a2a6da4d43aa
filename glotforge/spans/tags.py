"""Reads tags of any scheme."""

import re
import reprlib
from collections.abc import Iterable

from glotforge.spans.reading import Reading
from glotforge.util.errors import InputError

TAG = re.compile(r"O(?:[,|+;][BIESLUM]-\S+)?|[BIESLUM]-\S+", re.IGNORECASE)
# WNUT joins its annotators' alternatives with commas. Others join nested tags with bars or plus signs.
_JOINT = re.compile(r"[,|+;](?=[BIESLUM]-|O$|O[,|+;])")
_AS_BIOES = {"L": "E", "U": "S", "M": "I"}  # From BILOU and BMES.


def read_tags(cells: Iterable[tuple[str, str]], reading: Reading) -> list[str]:
    """A sentence's tags, each given with its place, as `LabelledSentence.from_tags` takes them."""
    tags: list[str] = []
    for cell, place in cells:
        tag, *others = (_read_tag(part, place, reading) for part in _JOINT.split(reading.named(cell, place)))
        if others:
            reading.note(place, "a token has several tags, and only the first or outermost is read")
            marks = [each for each in (tag, *others) if each != "O"] or ["O"]
            open_label = tags[-1][2:] if tags else ""
            tag = next((each for each in marks if each[0] in "IE" and each[2:] == open_label), marks[0])
        tags.append(tag)
    return tags


def _read_tag(tag: str, place: str, reading: Reading) -> str:
    if TAG.fullmatch(tag):
        tag = tag.upper() if tag[0].islower() else tag
        return _AS_BIOES.get(tag[0], tag[0]) + tag[1:]
    if (reading.tag_column or tag in reading.classes) and tag[:1].isalpha():
        return f"I-{tag}"
    raise InputError(
        f"{place}: {reprlib.repr(tag)} is not a tag. Write O, or a label after B-, I-, E- or S-, such as "
        "B-PER. `convert --tag-column N` reads a column of bare labels."
    )
