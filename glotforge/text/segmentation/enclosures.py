"""Pairs brackets, quotation marks, ¿? and ¡!, in linear time. A mark without a partner encloses nothing."""

import re
from dataclasses import dataclass

_BRACKETS = {"(": ")）", "（": ")）", "[": "]", "【": "】", "《": "》", "〈": "〉", "〔": "〕"}
_QUOTES = {"「": "」", "『": "』", "“": '”"', "„": '“”"', "”": "”", "«": "»", "»": "«»", '"': '"”'}
_QUOTES |= {"¿": "?", "¡": "!"}
_CLOSERS_OF = _BRACKETS | _QUOTES
_MARK = re.compile("[" + re.escape("".join(_CLOSERS_OF) + "".join(_CLOSERS_OF.values())) + "]")
_EITHER_SIDE = '"”»'
# A longer span is more likely two stray marks than one quotation.
_MAX_CHARACTERS = 400
_MAX_OPEN = 8


@dataclass(frozen=True)
class Enclosure:
    """The offsets of an opening mark and of its closing mark."""

    opening: int
    closing: int
    is_quotation: bool


def find_enclosures(text: str, has_spaces: bool) -> list[Enclosure]:
    """Enclosures, in the order of their closing marks."""
    found: list[Enclosure] = []
    open_marks: list[int] = []
    trusts_brackets = True
    for mark in _MARK.finditer(text):
        at = mark.start()
        open_marks = [opening for opening in open_marks[-_MAX_OPEN:] if at - opening <= _MAX_CHARACTERS]
        partners = [opening for opening in open_marks if mark[0] in _CLOSERS_OF[text[opening]]]
        starts_word = not text[at - 1 : at].strip("([ \n") and bool(text[at + 1 : at + 2].strip(" ,.;:)\n"))
        if partners and not (has_spaces and starts_word):
            is_quotation = text[partners[-1]] in _QUOTES
            if is_quotation or trusts_brackets:
                found.append(Enclosure(partners[-1], at, is_quotation))
            del open_marks[open_marks.index(partners[-1]) :]
        elif mark[0] in _CLOSERS_OF and (
            mark[0] not in _EITHER_SIDE or _may_open(mark[0], starts_word, has_spaces)
        ):
            open_marks.append(at)
        elif mark[0] == ")":
            # Right-to-left text often has its brackets mirrored, and then the pairs enclose the wrong parts.
            trusts_brackets = False
    return found


def _may_open(mark: str, starts_word: bool, has_spaces: bool) -> bool:
    return starts_word if has_spaces else mark == '"'
