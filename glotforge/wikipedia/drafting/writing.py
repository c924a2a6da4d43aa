"""Writes a draft as TOML, with its evidence in comments, and as a summary for the terminal."""

from collections.abc import Iterator

import tomlkit

from glotforge.languages.codes import Wiki
from glotforge.wikipedia.drafting.draft import Candidate, Draft
from glotforge.wikipedia.plots.finder import UNKNOWN_KIND

_WIDTH = 110
_HEADINGS_IN_SUMMARY = 5


def language_file(wiki: Wiki, draft: Draft) -> str:
    """A whole language file."""
    top = {"code": wiki.code, "name": wiki.name, "script": draft.script, "spaces": draft.spaces}
    return (
        tomlkit.dumps(top | ({"nllb": wiki.nllb} if wiki.nllb else {}))
        + f"\n{wikipedia_table(draft)}\n"
        + '[segmentation]  # Add the abbreviations that end no sentence, as in: prefixes = "Dr Prof"\n'
        + tomlkit.dumps({"splitter": "punkt" if draft.has_capitals else "rules"})
    )


def wikipedia_table(draft: Draft) -> str:
    """The [wikipedia] table. A candidate that was not chosen is there too, behind a #."""
    best, *others = draft.headings
    lines = [
        _comment(f"Drafted from {draft.articles:,} articles of {draft.dump.name}"),
        "# Every entry is unverified. Read the examples, delete what is wrong and uncomment what is right.",
        "[wikipedia]",
        *_array("headings", [best]),
        "# These count only on a page with a work's infobox. Move one up if it always names a plot.",
        *_array("weak_headings", others),
        *(f"{key} = [{', '.join(map(_string, names))}]" for key, names in draft.keywords.items()),
        "person_templates = []  # Not drafted. Name the infoboxes of people, to keep their pages out.",
        "",
        "# A dump does not tell kinds of work apart. To record them, rename the list: film, book.",
        "[wikipedia.infoboxes]",
        *_array(UNKNOWN_KIND, draft.infoboxes),
    ]
    return "\n".join(lines) + "\n"


def summary(draft: Draft) -> str:
    """The best candidates, with an example of each."""
    lines = ["Likely plot headings, best first (* is in use):"]
    for heading in draft.headings[:_HEADINGS_IN_SUMMARY]:
        lines.append(f"{'*' if heading.is_chosen else ' '} {heading.name}: {heading.evidence}")
        lines += [f"    {example}" for example in heading.examples[:1]]
    if draft.infoboxes:
        lines.append("Likely infoboxes of works:")
    for box in draft.infoboxes[:_HEADINGS_IN_SUMMARY]:
        lines.append(f"{'*' if box.is_chosen else ' '} {box.name}: {box.evidence}")
    return "\n".join(map(_one_line, lines))


def _array(key: str, candidates: list[Candidate]) -> Iterator[str]:
    yield f"{key} = ["
    for candidate in candidates:
        entry = f"{_string(candidate.name)},  # {candidate.evidence}"
        yield "    " + (entry if candidate.is_chosen else _one_line(f"# {entry}", width=None))
        yield from ("    " + _comment(f"    {example}") for example in candidate.examples)
    yield "]"


def _string(text: str) -> str:
    return tomlkit.string(text).as_string().replace("\x7f", r"\u007f")


def _comment(text: str) -> str:
    return _one_line(f"# {text}")


def _one_line(text: str, width: int | None = _WIDTH) -> str:
    """A page's text must not end a comment, nor send codes to the terminal. Joiners are spelling."""
    text = "".join(letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in text)
    return text if width is None or len(text) <= width else text[: width - 1] + "…"
