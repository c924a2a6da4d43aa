"""Removes comments and HTML-like tags in linear time, before anything is parsed."""

import re

# Stands where a note, picture or template was dropped, until the spaces around it have been mended.
GAP = "\x7f"
PARAGRAPH_BREAK = "\n\n"

_NOTES = ("ref", "references", "includeonly", "templatestyles", "indicator", "rt", "rp", "rtc")
_BLOCKS = (
    *("gallery", "imagemap", "timeline", "graph", "mapframe", "score", "syntaxhighlight", "source", "pre"),
    *("table", "blockquote", "poem", "ul", "ol", "dl"),
)
_FORMULAS = ("math", "chem", "ce", "hiero")
_ELEMENTS = (*_NOTES, *_BLOCKS, *_FORMULAS, "nowiki")
_OPENING = re.compile(rf"<(?:!--|({'|'.join(_ELEMENTS)})(?=[\s/>])[^<>]*+>)", re.IGNORECASE | re.ASCII)
_CLOSING = {name: re.compile(rf"</{name}\s*+>", re.IGNORECASE) for name in _ELEMENTS}
# HTML lets the parts of a ruby annotation go unclosed.
_CLOSING |= dict.fromkeys(("rt", "rp"), re.compile(r"</r[tp]\s*+>|(?=</ruby|<r[btp]\b)", re.IGNORECASE))
_REST_OF_BLANK_LINE = re.compile(r"[ \t]*+\n")

_INLINE_TAGS = (
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|noinclude|onlyinclude|q|rb|ruby|s|samp|"
    "section|small|span|strike|strong|sub|sup|time|tt|u|var|wbr|" + "|".join(_ELEMENTS)
)
_TAG = re.compile(
    rf"</?(?:(?P<line>br)|(?P<block>p|div|center|hr|h[1-6]|li|dd|dt|tr|td|th|caption)|{_INLINE_TAGS})"
    r"(?=[\s/>])[^<>]*+>|(?P<literal><)",
    re.IGNORECASE,
)
_ENTITY_OR_MARKUP = re.compile(r"(&#?\w{1,32};)|[\[\]{}<>|=*#:;'_-]")


def escape(text: str) -> str:
    """Write markup characters as entities, so that they last until entities are decoded."""
    return _ENTITY_OR_MARKUP.sub(lambda found: found[1] or f"&#{ord(found[0])};", text)


def remove_hidden(wikitext: str) -> str:
    """Drop comments and the elements whose content is not prose. They can hide headings and broken markup."""
    kept: list[str] = []
    never_closed: set[str] = set()
    position, at_line_start = 0, True
    while opening := _OPENING.search(wikitext, position):
        before = wikitext[position : opening.start()]
        if visible := before.rstrip(" \t"):
            at_line_start = visible.endswith("\n")
        position, replacement = _read_element(wikitext, opening, never_closed)
        kept.append(before)
        # Alone on its line, it takes the line with it; a blank line would end the paragraph.
        if replacement in ("", GAP) and at_line_start:
            if rest := _REST_OF_BLANK_LINE.match(wikitext, position):
                kept[-1], position = visible, rest.end()
        else:
            kept.append(replacement)
            at_line_start = replacement.endswith("\n")
    return "".join(kept) + wikitext[position:]


def _read_element(wikitext: str, opening: re.Match[str], never_closed: set[str]) -> tuple[int, str]:
    """Where the element ends, and what takes its place."""
    if opening[1] is None:
        end = wikitext.find("-->", opening.end())
        return (len(wikitext) if end < 0 else end + 3), ""
    name = opening[1].lower()
    if opening[0][:-1].rstrip().endswith("/") or name in never_closed:
        return opening.end(), "&#8203;" if name == "nowiki" else GAP
    closing = _CLOSING[name].search(wikitext, opening.end())
    if closing is None:
        never_closed.add(name)
        return opening.end(), GAP
    if name == "nowiki":
        return closing.end(), escape(wikitext[opening.end() : closing.start()]) or "&#8203;"
    if name in _FORMULAS:
        return closing.end(), f"{{{{{name} element}}}}"  # as an unknown template, it counts as a hole
    return closing.end(), PARAGRAPH_BREAK if name in _BLOCKS else GAP


def remove_tags(wikitext: str) -> str:
    """Drop the remaining tags and keep their content. Any other `<` is text."""
    replacements = {"line": " ", "block": PARAGRAPH_BREAK, "literal": "&lt;", None: ""}
    return _TAG.sub(lambda tag: replacements[tag.lastgroup], wikitext)
