"""Measures how many real pages' stories are found, and how many of the kept paragraphs are stories.

The answers are model-labelled, and cover only the first paragraph of a plot. Any other paragraph that is kept
is unjudged: it counts as no story in `valid`, and is left out of `valid of judged`.
"""

import argparse
import bz2
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from scipy.stats import binomtest

from glotforge.languages import get_language
from glotforge.wikipedia.plots import Plot, PlotFinder, Rejection

WIKIS = ("fr", "ru", "de", "es")
PARTS = ("tuning", "held-out")
SAME_PARAGRAPH = 0.8  # The share of words in common: a template may be rendered in several fair ways.


def pages(folder: Path, code: str, part: str) -> Iterator[tuple[dict[str, Any], str]]:
    """The answer and the wikitext of each page in one half, which the hash of its title decides."""
    rows = map(json.loads, (folder / "expected.jsonl").read_bytes().splitlines())
    answers = {row["title"]: row for row in rows if row["language"] == code}
    with bz2.open(folder / f"{code}wiki-works.xml.bz2") as file:
        for page in ElementTree.parse(file).iterfind("{*}page"):
            title = page.findtext("{*}title", "")
            half = hashlib.sha256(f"{code}:{title}".encode()).digest()[0] % 2
            if PARTS[half] == part and title in answers:  # Only articles have answers.
                yield answers[title], page.findtext("{*}revision/{*}text", "")


def verdict(answer: dict[str, Any], found: Plot | Rejection) -> str:
    if isinstance(found, Rejection):
        return "dropped"
    if answer["text"] is None:
        return "no story"
    if SequenceMatcher(None, answer["text"].split(), found.text.split(), False).ratio() < SAME_PARAGRAPH:
        return "unjudged"
    return "story" if answer["is_story"] else "no story"


def share(count: int, total: int) -> str:
    if not total:
        return "0/0"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count}/{total} = {count / total:.1%} ({low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds expected.jsonl and XXwiki-works.xml.bz2")
    parser.add_argument("--part", choices=PARTS, default="tuning")
    parser.add_argument("--unjudged", type=Path, help="write the unjudged paragraphs here, to be read")
    options = parser.parse_args()
    print("| Wiki | Found (95% interval) | Valid | Valid of judged | Unjudged | With a hole |")
    print("|---|---|---|---|---|---|")
    unjudged = []
    for code in WIKIS:
        finder = PlotFinder(get_language(code))
        counts: Counter[str] = Counter()
        for answer, wikitext in pages(options.folder, code, options.part):
            found = finder.find(answer["title"], wikitext)
            counts[outcome := verdict(answer, found)] += 1
            counts["wanted"] += bool(answer["text"] and answer["is_story"])
            if isinstance(found, Plot):
                counts["holes"] += bool(found.dropped_templates)
                if outcome == "unjudged":
                    unjudged.append(f"{code}\t{answer['title']}\t{answer['is_story']}\t{found.text}\n")
        stories, judged = counts["story"], counts["story"] + counts["no story"]
        shares = (share(stories, total) for total in (counts["wanted"], judged + counts["unjudged"], judged))
        print(f"| {code}", *shares, counts["unjudged"], f"{counts['holes']} |", sep=" | ")
    if options.unjudged:
        options.unjudged.write_text("".join(unjudged), encoding="utf-8")


if __name__ == "__main__":
    main()
