"""Finds the paragraphs, headings and list items of a text, which end a sentence with no full stop."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from glotforge.text.normalising import visible

_ITEM_MARK = regex.compile(
    r"""(?mx)
      [•‣◦▪●]
    | ^[ \t]*(?:
        [-*+–—·](?:[ ]\[[ xX]\])?[ \t]
      | [・○■□☐✓①-⑳]
      | \(?(?:\d{1,3}(?:\.\d{1,2})*|\p{L}|[ivx]{2,4})[.)][ \t]
      | （?\d{1,3}[、．）](?!\d)
    )
    """
)
_ENDS_AS_PROSE = regex.compile(r"[\p{Sentence_Terminal}…:：]\W*$")
_HAS_WORD = regex.compile(r"[\p{L}\p{N}]")
# A wrapped line is about as wide as the widest, and no narrower than a newspaper's column.
FULL_LINE_SHARE, NARROWEST_COLUMN = 0.75, 30


def blocks_of(text: str) -> list[str]:
    """Each on one line, with no bullet or number. Lines that were only wrapped are joined again."""
    text = "\n".join(visible(text).replace("\u2029", "\n\n").splitlines())
    parts = _ITEM_MARK.split(text)
    if len(parts) < 3:  # One mark is no list: it may be an initial or a date.
        parts = [text]
    blocks = [
        block
        for number, part in enumerate(parts)
        for paragraph in regex.split(r"\n\s*\n", part)
        if paragraph.strip()
        for block in _unwrapped(paragraph.strip(), is_item=number > 0)
    ]
    return list(filter(_HAS_WORD.search, blocks)) or blocks


def _unwrapped(paragraph: str, is_item: bool) -> Iterator[str]:
    lines = [" ".join(line.split()) for line in paragraph.split("\n")]
    is_prose = is_item or bool(_ENDS_AS_PROSE.search(lines[-1][-20:]))
    full, block = FULL_LINE_SHARE * max(map(len, lines)), lines[:1]
    for line, following in pairwise(lines):
        if following[0].islower():
            is_wrapped = is_prose or len(line) >= NARROWEST_COLUMN
        else:
            is_wrapped = is_prose and len(line) + len(following.split()[0]) >= full
        if not is_wrapped:
            yield " ".join(block)
            block = []
        block.append(following)
    yield " ".join(block)
