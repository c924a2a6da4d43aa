"""The systems that need no training: truncation, and prompting a language model."""

import heapq
import re
from collections.abc import Mapping, Sequence
from typing import Any

import regex

from glotforge.languages import Language
from glotforge.tasks.simplification.metrics import scored_tokens

KEPT_SHARE = 0.8
_ANSWER_LABEL = re.compile(r"\A\W*simple\W*:[\s*]*", re.IGNORECASE)
_END_OF_ANSWER = re.compile(r"\n\s*\n|\n\W*complex\W*:", re.IGNORECASE)

Pair = Mapping[str, Any]


def truncate(sentence: str, language: Language) -> str:
    """The first 80% of the words and a full stop, as in MultiSim. Without spaces, characters count."""
    if language.spaces:
        words = sentence.split()
        return " ".join(words[: int(len(words) * KEPT_SHARE)]) + "."
    stop = regex.search(r"\p{Sentence_Terminal}?$", sentence)
    return sentence[: int(len(sentence) * KEPT_SHARE)] + (stop[0] if stop else "")


def few_shot_prompts(
    sentences: Sequence[str], pool: Sequence[Pair], shots: int, language: Language
) -> list[str]:
    """A prompt for each sentence, with the pairs of `pool` that share most words with it, nearest last."""
    instruction = (
        f"Rewrite the last complex sentence in simpler {language.name}, keeping its meaning. "
        "You may split it into several sentences. Answer with the simple version only."
    )
    vocabularies = [set(scored_tokens(pair["complex"])) for pair in pool]
    prompts = []
    for sentence in sentences:
        words = set(scored_tokens(sentence))
        overlaps = [len(words & other) / max(len(words | other), 1) for other in vocabularies]
        nearest = heapq.nlargest(shots, range(len(pool)), key=overlaps.__getitem__)
        examples = [
            f"Complex: {pool[n]['complex']}\nSimple: {pool[n]['simple'][0]}" for n in reversed(nearest)
        ]
        prompts.append("\n\n".join([instruction, *examples, f"Complex: {sentence}\nSimple:"]))
    return prompts


def read_answer(answer: str | None) -> str | None:
    """The simplification in an answer, without a label before it or remarks and made-up examples after it."""
    text = _END_OF_ANSWER.split(_ANSWER_LABEL.sub("", (answer or "").strip()), maxsplit=1)[0]
    return " ".join(text.split()) or None
