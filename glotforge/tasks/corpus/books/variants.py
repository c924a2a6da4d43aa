"""The forms of a passage: English, switched with human translations, and switched with machine ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.tasks.corpus.books.passages import Passage
from glotforge.util.drops import Drops
from glotforge.util.hashing import unit_hash

TEST_SET_ENDINGS = {"english": "en", "human": "cs", "human-matched": "cs-matched", "machine": "cs-mt"}
Translate = Callable[[list[str], str], Sequence[tuple[str, str | None]]]
"""English sentences into a language: the text and the problem of each."""


@dataclass(frozen=True)
class Drawn:
    """A passage's sentences by language, and for each variant the language of each sentence."""

    passage_id: str
    work: str
    sentences: list[dict[str, str]]
    draws: dict[str, list[str]]


def draw_among(
    passage_id: str, sentences: Sequence[Mapping[str, str]], languages: Sequence[str], seed: int
) -> list[str] | None:
    """A language for each sentence, at least two in all; None where no sentence has a translation.

    A sentence that draws a translation which it lacks takes one that it has, or else stays English.
    """
    languages = sorted(languages)
    held = [
        [code for code in languages if code in sentence and code != SOURCE_LANGUAGE] for sentence in sentences
    ]
    if len(sentences) < 2 or not any(held):
        return None
    for attempt in count():
        drawn = []
        for n, translations in enumerate(held):
            code = _pick(languages, seed, passage_id, attempt, n)
            if code not in sentences[n]:
                code = _pick(translations or [SOURCE_LANGUAGE], seed, passage_id, attempt, n, "again")
            drawn.append(code)
        if len(set(drawn)) >= 2:
            break
    return drawn


def draw_passages(
    collection: str,
    passages: Iterable[Passage],
    languages: Sequence[str],
    covered: Sequence[str],
    limit: int,
    seed: int,
    drops: Drops,
) -> list[Drawn]:
    """A stable sample of the passages that can switch. `covered` are the translator's targets."""
    chosen: list[Drawn] = []
    for passage in sorted(passages, key=lambda passage: unit_hash("sample", seed, passage.name)):
        if len(chosen) == limit:
            passage.reject("over_cap", drops)
            continue
        passage_id, sentences = f"{collection}/{passage.name}", passage.sentences()
        draws = {
            "english": [SOURCE_LANGUAGE] * len(sentences),
            "human": draw_among(passage_id, sentences, languages, seed),
        }
        if covered:
            draws["machine"] = draw_among(passage_id, sentences, [SOURCE_LANGUAGE, *covered], seed)
            if {SOURCE_LANGUAGE, *covered} != set(languages):
                draws["human-matched"] = draws["machine"]
        found = {variant: codes for variant, codes in draws.items() if codes}
        if len({sentence[SOURCE_LANGUAGE] for sentence in sentences}) < len(sentences):
            passage.reject("repeated_sentence", drops)
        elif len(found) < len(draws):
            passage.reject("no_aligned_sentence", drops)
        else:
            chosen.append(Drawn(passage_id, passage.book.text.name, sentences, found))
    return chosen


def variant_rows(
    collection: str, passages: Sequence[Drawn], translate: Translate, drops: Drops
) -> Iterator[dict[str, Any]]:
    """A faulty machine translation takes its passage out of every variant, so that all stay comparable."""
    wanted = defaultdict(list)
    for passage in passages:
        for text, code in to_translate(passage):
            wanted[code].append(text)
    machine = {
        (text, code): result
        for code, texts in sorted(wanted.items())
        for text, result in zip(texts, translate(texts, code), strict=True)
    }
    for passage in passages:
        if problem := next(filter(None, (machine[key][1] for key in to_translate(passage))), None):
            english = [texts[SOURCE_LANGUAGE] for texts in passage.sentences]
            name = passage.passage_id.removeprefix(f"{collection}/")
            drops.reject(f"translation_{problem}", name, title=passage.work, sentences=english, split="test")
            continue
        for variant, codes in passage.draws.items():
            test_set = f"{collection}-{TEST_SET_ENDINGS[variant]}"
            yield {
                "id": f"{passage.passage_id}/{variant}",
                "passage_id": passage.passage_id,
                "test_set": test_set,
                "collection": collection,
                "variant": variant,
                "work": passage.work,
                "sentences": [
                    machine[texts[SOURCE_LANGUAGE], code][0]
                    if variant == "machine" and code != SOURCE_LANGUAGE
                    else texts[code]
                    for texts, code in zip(passage.sentences, codes, strict=True)
                ],
                "languages": codes,
            }


def to_translate(passage: Drawn) -> list[tuple[str, str]]:
    """The English sentences that its machine variant needs, each with its language."""
    pairs = zip(passage.sentences, passage.draws.get("machine", ()), strict=False)
    return [(texts[SOURCE_LANGUAGE], code) for texts, code in pairs if code != SOURCE_LANGUAGE]


def _pick(options: Sequence[str], *key: object) -> str:
    return options[int(unit_hash("books", *key) * len(options))]
