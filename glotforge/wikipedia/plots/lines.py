"""Cuts a section into lines, keeping each template, link and table whole, in linear time."""

import re
from collections import Counter
from collections.abc import Iterator

# Each branch starts with a character, not with ^, which lets the search skip over prose.
_TOKEN = re.compile(r"\{\{|\}\}|\[\[|\]\]|\n[ \t:]*+\{\||\n[ \t]*+\|\}(?!\})")
_OPENER_OF = {"}}": "{{", "]]": "[[", "|}": "{|"}
_BRACKET = re.compile(r"[{}\[\]]")
_CLOSER_OF = {"{": "}", "[": "]"}


def logical_lines(section: str) -> Iterator[str]:
    """Yield lines. A line break inside a closed template, link or table does not end one."""
    spans = iter(_outermost_spans(section))
    span = next(spans, None)
    start = search_from = 0
    while (end := section.find("\n", search_from)) >= 0:
        while span and span[1] <= end:
            span = next(spans, None)
        if span and span[0] <= end:
            search_from = span[1]
        else:
            yield section[start:end]
            start = search_from = end + 1
    yield section[start:]


def nesting(line: str) -> int:
    """How deep templates and links nest. One left open counts, as the parser descends into it."""
    awaited: list[str] = []
    deepest = 0
    for bracket in _BRACKET.findall(line):
        if bracket in _CLOSER_OF:
            awaited.append(_CLOSER_OF[bracket])
            deepest = max(deepest, len(awaited))
        elif awaited and awaited[-1] == bracket:
            awaited.pop()
    return (deepest + 1) // 2


def _outermost_spans(section: str) -> list[tuple[int, int]]:
    stack: list[tuple[str, int]] = []  # Each open token, and where it starts.
    open_counts: Counter[str] = Counter()
    spans: list[tuple[int, int]] = []
    for found in _TOKEN.finditer("\n" + section):
        token = found[0][-2:]
        wanted = _OPENER_OF.get(token)
        if wanted is None:
            stack.append((token, found.end() - 1 - len(found[0].lstrip("\n"))))
            open_counts[token] += 1
        elif open_counts[wanted] and (wanted != "[[" or stack[-1][0] == "[["):
            while token != wanted:
                token, start = stack.pop()
                open_counts[token] -= 1
            while spans and spans[-1][0] >= start:
                spans.pop()
            spans.append((start, found.end() - 1))
    return spans
