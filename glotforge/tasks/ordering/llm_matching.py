"""Finds a story's sentences in what a language model wrote, by longest common subsequence (LCS)."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import LCSseq

MIN_SIMILARITY = 0.7
# A sentence with abbreviations or speech falls into several pieces.
_MAX_PIECES = 8
_PIECES = re.compile(r""".+?(?:[.!?؟:]+["'”’»)]*(?:\s+|$)|[。！？]+[」』”）]*|$)""")
_LIST_MARK = re.compile(r"^(?:[-*•]\s+|\(?\d{1,2}[.):]\s+)+")


def similarity(first: str, second: str) -> float:
    """|LCS| / the greater length, in characters."""
    return LCSseq.similarity(first, second) / max(len(first), len(second), 1)


def order_in(answer: str, sentences: Sequence[str]) -> list[int] | None:
    """Indexes into `sentences`, as the answer orders them; None unless each has a match of its own."""
    wanted = [_bare(sentence) for sentence in sentences]
    # A model that loops would cost time without end.
    answer = answer[: 2_000 + 4 * sum(map(len, wanted))]
    matches = sorted(
        (-score, start, end, index)
        for start, end, text in _candidates(answer)
        for index, sentence in enumerate(wanted)
        if (score := similarity(sentence, text)) >= MIN_SIMILARITY
    )
    starts: dict[int, int] = {}
    used: set[int] = set()
    for _, start, end, index in matches:
        if index not in starts and used.isdisjoint(range(start, end)):
            starts[index] = start
            used.update(range(start, end))
    return sorted(starts, key=starts.__getitem__) if len(starts) == len(sentences) else None


def _candidates(answer: str) -> Iterator[tuple[int, int, str]]:
    """Each line, and each short run of pieces within one, with the numbers of the pieces that it spans."""
    offset = 0
    for line in answer.splitlines():
        pieces = _PIECES.findall(_bare(line))
        for start in range(len(pieces)):
            ends = range(start + 1, min(start + _MAX_PIECES, len(pieces)) + 1)
            for end in {*ends, len(pieces)} if start == 0 else ends:
                yield offset + start, offset + end, "".join(pieces[start:end]).strip()
        offset += len(pieces)


def _bare(text: str) -> str:
    return _LIST_MARK.sub("", " ".join(text.split()))
