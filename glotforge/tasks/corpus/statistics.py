"""Describes a set of narratives or stories."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from glotforge.lake.schema import SPLITS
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
        "narratives_from_jsonl": sources.total() - sources["dump"],
        "dropped_templates": [{"name": name, "count": count} for name, count in commonest],
    }


def describe_stories(stories: Iterable[Mapping[str, Any]], language: Language) -> dict[str, Any]:
    """The size of each split, sentences a story, and words a sentence (characters, without spaces)."""
    of_one_language = ({**story, "languages": [language.code] * len(story["sentences"])} for story in stories)
    splits, sizes, _ = _count(of_one_language, lambda _: language.spaces)
    unit = "words" if language.spaces else "characters"
    return {**splits, **_moments(sentences=sizes["sentences"], length=sizes[unit]), "length_unit": unit}


def describe_mixed(stories: Iterable[Mapping[str, Any]], has_spaces: Callable[[str], bool]) -> dict[str, Any]:
    """The same for code-switched stories. Sentences without spaces are measured apart, in characters."""
    splits, sizes, languages = _count(stories, has_spaces)
    moments = _moments(sentences=sizes["sentences"], length=sizes["words"], characters=sizes["characters"])
    return {**splits, **moments, "length_unit": "words", "languages": dict(sorted(languages.items()))}


def _count(
    stories: Iterable[Mapping[str, Any]], has_spaces: Callable[[str], bool]
) -> tuple[Counter[str], dict[str, Counter[int]], Counter[str]]:
    """Stories by split, how often each size occurs in each unit, and sentences by language."""
    splits, languages = Counter(dict.fromkeys(SPLITS, 0)), Counter[str]()
    sizes = {unit: Counter[int]() for unit in ("sentences", "words", "characters")}
    for story in stories:
        splits[story["split"]] += 1
        sizes["sentences"][len(story["sentences"])] += 1
        languages.update(story["languages"])
        for text, code in zip(story["sentences"], story["languages"], strict=True):
            unit, size = ("words", len(text.split())) if has_spaces(code) else ("characters", len(text))
            sizes[unit][size] += 1
    return splits, sizes, languages


def _moments(**histograms: Counter[int]) -> dict[str, float]:
    """Means and deviations. Sums of whole numbers are exact, so the order of rows cannot change a digit."""
    moments = {}
    for name, frequencies in histograms.items():
        count, total, squares = (sum(n * value**p for value, n in frequencies.items()) for p in range(3))
        if count:
            moments[f"{name}_mean"] = total / count
            moments[f"{name}_std"] = math.sqrt(count * squares - total * total) / count
    return moments
