"""Describes one language's corpus."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from glotforge.languages import Language

TEMPLATES_LISTED = 50


def describe_narratives(narratives: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """How many came from each source, and which templates were most often dropped from their text."""
    sources: Counter[str] = Counter()
    templates: Counter[str] = Counter()
    for narrative in narratives:
        sources[narrative["source"]] += 1
        templates.update(narrative["dropped_templates"])
    commonest = sorted(templates.items(), key=lambda item: (-item[1], item[0]))[:TEMPLATES_LISTED]
    return {
        "narratives_from_dumps": sources["dump"],
        "narratives_from_jsonl": sources["jsonl"],
        "dropped_templates": [{"name": name, "count": count} for name, count in commonest],
    }


def describe_stories(stories: Iterable[Mapping[str, Any]], language: Language) -> dict[str, Any]:
    """The size of each split, sentences a story, and words a sentence (characters, without spaces)."""
    splits = Counter(dict.fromkeys(("train", "validation", "test"), 0))
    sentence_counts: Counter[int] = Counter()
    lengths: Counter[int] = Counter()
    for story in stories:
        splits[story["split"]] += 1
        sentence_counts[len(story["sentences"])] += 1
        lengths.update(len(text.split() if language.spaces else text) for text in story["sentences"])
    return {
        **splits,
        **_mean_and_spread("sentences", sentence_counts),
        **_mean_and_spread("length", lengths),
        "length_unit": "words" if language.spaces else "characters",
    }


def describe_mixed(stories: Iterable[Mapping[str, Any]], has_spaces: Callable[[str], bool]) -> dict[str, Any]:
    """The same for code-switched stories. Sentences without spaces are measured apart, in characters."""
    splits = Counter(dict.fromkeys(("train", "validation", "test"), 0))
    languages: Counter[str] = Counter()
    sizes: dict[str, Counter[int]] = {"sentences": Counter(), "length": Counter(), "characters": Counter()}
    for story in stories:
        splits[story["split"]] += 1
        sizes["sentences"][len(story["sentences"])] += 1
        languages.update(story["languages"])
        for text, code in zip(story["sentences"], story["languages"], strict=True):
            if has_spaces(code):
                sizes["length"][len(text.split())] += 1
            else:
                sizes["characters"][len(text)] += 1
    return {
        **splits,
        **{
            key: value
            for name, counts in sizes.items()
            for key, value in _mean_and_spread(name, counts).items()
        },
        "length_unit": "words",
        "languages": dict(sorted(languages.items())),
    }


def _mean_and_spread(name: str, frequencies: Counter[int]) -> dict[str, float]:
    """Sums of whole numbers are exact, so the order of the rows cannot change a digit."""
    count = frequencies.total()
    if not count:
        return {}
    total = sum(value * times for value, times in frequencies.items())
    squares = sum(value * value * times for value, times in frequencies.items())
    return {f"{name}_mean": total / count, f"{name}_std": math.sqrt(count * squares - total * total) / count}
