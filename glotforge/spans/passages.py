"""A text and its labels, by character offsets. Every format is read into this and written from it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from glotforge.languages import Language
from glotforge.spans import LabelledSentence, Span
from glotforge.spans.conll import Block
from glotforge.text.words import Words

_ID_COMMENT = re.compile(r"#\s*(?:sent_)?id\s*=\s*(.+)")


@dataclass(frozen=True)
class Mention:
    """Characters `start` up to but not including `end`. `fields` are the user's own, and pass through."""

    start: int
    end: int
    label: str
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Event:
    """The trigger's label is the type of the event, and each argument's label is its role."""

    trigger: Mention
    arguments: tuple[Mention, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    """A question on a passage. One that the passage does not answer has no answers."""

    id: str
    text: str
    answers: tuple[Mention, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Passage:
    """A sentence or a paragraph. With a `problem`, labels are missing and it must not be trained on."""

    text: str
    spans: tuple[Mention, ...] = ()
    events: tuple[Event, ...] = ()
    questions: tuple[Question, ...] = ()
    bounds: tuple[tuple[int, int], ...] | None = None
    """Where the tokens are, if the file gave tokens."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    problem: str | None = None
    place: str = field(default="", compare=False)
    block: Block | None = field(default=None, compare=False)
    """The lines of a CoNLL file that these tokens came from."""
    found_bounds: tuple[tuple[int, int], ...] | None = field(default=None, compare=False)
    """Where the tokens are by the rules of the text's language, if the file gave none."""

    @classmethod
    def of_sentence(cls, sentence: LabelledSentence, **others: Any) -> Self:
        """Tokens joined as they would be written, and their spans."""
        words = Words.of_tokens(sentence.tokens)
        return cls(words.text, mentions_at(words, sentence.spans), bounds=words.bounds, **others)

    @property
    def id(self) -> str | None:
        """Its `id` field, or the `sent_id` of its CoNLL comments."""
        if self.fields.get("id") is not None:
            return str(self.fields["id"])
        comments = self.fields.get("comments")
        found = (
            _ID_COMMENT.fullmatch(str(each)) for each in (comments if isinstance(comments, list) else ())
        )
        return next((match[1] for match in found if match), None)

    @property
    def mentions(self) -> list[Mention]:
        """Every span, trigger, argument and answer."""
        of_events = (mention for event in self.events for mention in (event.trigger, *event.arguments))
        answers = (answer for question in self.questions for answer in question.answers)
        return [*self.spans, *of_events, *answers]

    @property
    def words(self) -> Words:
        """The tokens, cut further wherever a mention starts or ends inside one."""
        bounds = self.bounds or self.found_bounds or Words.of_text(self.text).bounds
        edges = {edge for mention in self.mentions for edge in (mention.start, mention.end)}
        return Words(self.text, tuple(piece for word in bounds for piece in self._pieces(*word, edges)))

    def tokenised(self, language: Language) -> Self:
        """The same passage, with `words` that follow the language's rules unless the file gave tokens."""
        return self if self.bounds else replace(self, found_bounds=Words.of_text(self.text, language).bounds)

    def moved(self, move: Callable[[Mention], Mention | None]) -> Self:
        """With each mention moved or lost. An event goes with its trigger, a question with its answers."""

        def kept(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
            return tuple(filter(None, map(move, mentions)))

        events = [
            replace(event, trigger=trigger, arguments=kept(event.arguments))
            for event in self.events
            if (trigger := move(event.trigger))
        ]
        questions = [
            replace(question, answers=answers)
            for question in self.questions
            if (answers := kept(question.answers)) or not question.answers
        ]
        return replace(self, spans=kept(self.spans), events=tuple(events), questions=tuple(questions))

    def _pieces(self, start: int, end: int, edges: set[int]) -> Iterator[tuple[int, int]]:
        cuts = [start, *(edge for edge in range(start + 1, end) if edge in edges), end]
        if len(cuts) == 2:
            return iter([(start, end)])
        pieces = (trimmed(self.text, *piece) for piece in pairwise(cuts))
        return ((first, last) for first, last in pieces if first < last)


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """The offsets without the white space at either end."""
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def mentions_at(words: Words, spans: Iterable[Span]) -> tuple[Mention, ...]:
    """Spans of words, by characters."""
    return tuple(Mention(words.bounds[s.start][0], words.bounds[s.end - 1][1], s.label) for s in spans)


def spans_at(words: Words, mentions: Iterable[Mention]) -> list[Span]:
    """Mentions by words. `words` must be those of the mentions' own passage."""
    starts = {start: n for n, (start, _) in enumerate(words.bounds)}
    ends = {end: n + 1 for n, (_, end) in enumerate(words.bounds)}
    return [Span(starts[mention.start], ends[mention.end], mention.label) for mention in mentions]


def located(tokens: Sequence[str], text: str) -> Words | None:
    """The tokens' places in a text that has just those tokens and white space."""
    bounds, position = [], 0
    for token in tokens:
        start = text.find(token, position)
        if start < 0 or text[position:start].strip():
            return None
        position = start + len(token)
        bounds.append((start, position))
    return None if text[position:].strip() else Words(text, tuple(bounds))
