"""Wikitext's italics and bold, which are runs of apostrophes that end with their line."""

import re

_RUN = re.compile(r"('{2,})(?<!\{\{'')")
_LINK = re.compile(r"\[\[[^\[\]]*+\]\]")
_WHOLLY_EMPHASISED = re.compile(r"[(（]?'{2,5}(?:[^']|'(?!'))++'{2,5}[\s.:：。)）\x7f]*+")


def is_wholly_emphasised(line: str) -> bool:
    """True of hand-written hatnotes, epigraphs and bold lines that stand in for headings."""
    return "''" in line[:3] and bool(_WHOLLY_EMPHASISED.fullmatch(_LINK.sub("x", line)))


def remove_emphasis(wikitext: str) -> str:
    """Drop the marks, and keep the apostrophes that MediaWiki would show."""
    if "''" not in wikitext:
        return wikitext
    return "\n".join(map(_remove_from_line, wikitext.split("\n")))


def _remove_from_line(line: str) -> str:
    parts = _RUN.split(line)
    texts, runs = parts[::2], [len(run) for run in parts[1::2]]
    apostrophes = [1 if run == 4 else max(run - 5, 0) for run in runs]
    italics = sum(run == 2 or run >= 5 for run in runs)
    bolds = sum(run >= 3 for run in runs)
    if italics % 2 and bolds % 2:
        # One bold mark is really an apostrophe beside italics: l'''Odyssée'', ''Kestrel'''s.
        after_words = [i for i, run in enumerate(runs) if run == 3 and texts[i][-1:].strip()]
        if after_words:
            apostrophes[min(after_words, key=lambda i: texts[i][-2:-1].strip() != "")] = 1
    return "".join(text + "'" * count for text, count in zip(texts, [*apostrophes, 0], strict=True))
