"""Builds stories whose sentences are in different languages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from glotforge.util.drops import Drops
from glotforge.util.hashing import unit_hash


def sentence_id(story_id: str, position: int) -> str:
    """The id of a story's sentence, counted from 0."""
    return f"{story_id}:{position}"


def draw_languages(story_id: str, length: int, languages: Sequence[str], most: int, seed: int) -> list[str]:
    """A language for each of `length` sentences: at least two different ones, and at most `most`."""
    if length < 2 or len(languages) < 2:
        raise ValueError("Switching takes two sentences and two languages.")
    palette = sorted(languages, key=lambda code: unit_hash("palette", seed, story_id, code))[:most]
    attempt = 0
    while True:
        drawn = [
            palette[int(unit_hash("draw", seed, story_id, attempt, n) * len(palette))] for n in range(length)
        ]
        if len(set(drawn)) >= 2:
            return drawn
        attempt += 1


def switch_codes(
    stories: Iterable[Mapping[str, Any]],
    source: str,
    translations: Mapping[str, Mapping[str, str]],
    most: int,
    seed: int,
    drops: Drops,
) -> Iterator[dict[str, Any]]:
    """Mix each story with its `translations`, which are by language and then by sentence id."""
    for story in stories:
        story_id, originals = story["story_id"], story["sentences"]
        if len(originals) < 2:
            drops.reject("single_sentence", story_id, **story)
            continue
        languages = draw_languages(story_id, len(originals), [source, *translations], most, seed)
        sentences = [
            original if code == source else translations[code].get(sentence_id(story_id, position))
            for position, (original, code) in enumerate(zip(originals, languages, strict=True))
        ]
        if None in sentences:
            position = sentences.index(None)
            detail = f"{sentence_id(story_id, position)} in {languages[position]}"
            drops.reject("translation_missing", story_id, detail=detail, **story)
            continue
        yield {
            "story_id": story_id,
            "split": story["split"],
            "sentences": sentences,
            "languages": languages,
            "english_sentences": originals,
        }
