"""A language model as a rater, shown five rated sentences."""

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from glotforge.llm.client import Llm
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.scale import CEFR_LEVELS, HIGHEST, LOWEST, cefr_of
from glotforge.util.errors import ModelError
from glotforge.util.hashing import unit_hash

SHOTS = 5
MAX_CHARACTERS = 2000
MAX_ANSWER_TOKENS = 16
INSTRUCTION = """Rate how hard a sentence is to read, on the six levels of the CEFR:
1 (A1): very short and simple, with familiar names and words
2 (A2): short and simple, on everyday matters
3 (B1): straightforward and factual, on familiar subjects
4 (B2): for an independent reader with a broad vocabulary
5 (C1): long or complex, or from a specialised field
6 (C2): abstract, intricately built, or highly literary or colloquial
Each sentence is given as a JSON string. Answer with the last one's rating alone: a number from 1 to 6."""
_SCALE_ITSELF = re.compile(
    r"\b(?:1\s*(?:to|and|-|–)\s*6|A1\s*(?:to|and|-|–)\s*C2)\b|(?:out of|/)\s*6\b", re.I
)
_RATING = re.compile(r"(?<![\w.,-])(?:([ABC][12])|(\d{1,9}(?:[.,]\d{1,9})?))(?!\w)", re.I)


def choose_examples(rated: Sequence[RatedSentence], seed: int) -> list[RatedSentence]:
    """Five sentences, of five different levels where there are so many, in no order of level."""

    def draw(sentence: RatedSentence) -> float:
        return unit_hash("shot", seed, sentence.text)

    by_level: dict[str, list[RatedSentence]] = {}
    for sentence in sorted(rated, key=draw):
        by_level.setdefault(cefr_of(sentence.rating), []).append(sentence)
    return [sentence for turn in zip_longest(*by_level.values()) for sentence in turn if sentence][:SHOTS]


def prompt_for(sentence: str, examples: Sequence[RatedSentence]) -> str:
    """Quoting keeps a line break in a sentence from passing for part of the prompt."""

    def question(text: str) -> str:
        return f"Sentence: {json.dumps(text[:MAX_CHARACTERS], ensure_ascii=False)}\nRating:"

    shots = [f"{question(example.text)} {round(example.rating, 1):g}" for example in examples]
    return "\n\n".join([INSTRUCTION, *shots, question(sentence)])


def parse_rating(answer: str) -> float:
    """The first number or CEFR level in an answer. NaN if there is none, or if it is off the scale."""
    found = _RATING.search(_SCALE_ITSELF.sub(" ", answer))
    if found is None:
        return math.nan
    level, number = found.groups()
    rating = CEFR_LEVELS.index(level.upper()) + 1.0 if level else float(number.replace(",", "."))
    return rating if LOWEST <= rating <= HIGHEST else math.nan


@dataclass(frozen=True)
class FewShotRater:
    """`rated_in` gives a language's rated sentences. Where it has none, the examples are English."""

    llm: Llm
    rated_in: Callable[[str], Sequence[RatedSentence]]
    seed: int

    def knows(self, language: str) -> bool:
        """Whether its examples are in this language."""
        return bool(self.rated_in(language))

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """A score for each sentence, or NaN where the answer held none."""
        examples = choose_examples(self.rated_in(language) or self.rated_in("en"), self.seed)
        if len(examples) < SHOTS:
            raise ModelError(
                f"{self.llm.name} needs {SHOTS} rated training sentences as examples, and there are "
                f"{len(examples)}. Put ReadMe++ in the data folder, or get it with "
                "`glotforge run --select readability_model`."
            )
        prompts = [prompt_for(sentence, examples) for sentence in sentences]
        answers = self.llm.complete(prompts, max_tokens=MAX_ANSWER_TOKENS)
        ratings = [parse_rating(answer) if answer else math.nan for answer in answers]
        if unreadable := sum(map(math.isnan, ratings)) - answers.count(None):
            self.llm.drops[f"{self.llm.name}: unreadable_answer"] += unreadable
        return ratings
