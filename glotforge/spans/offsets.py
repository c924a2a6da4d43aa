"""Reads and checks the offsets of spans, triggers, arguments and answers in JSON."""

import re
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from glotforge.formats.row import Row
from glotforge.spans.passages import Mention, Question, trimmed
from glotforge.spans.reading import Reading
from glotforge.spans.units import in_characters, squeezed
from glotforge.text.words import Words
from glotforge.util.errors import InputError

# Nested spans and the questions on a paragraph come to a few dozen. Some steps compare every pair.
MAX_MENTIONS = 2_000
# How far from its offset an answer is looked for, if the passage has it more than once.
MAX_ANSWER_SHIFT = 20
STARTS, ENDS = ("start", "start_offset", "answer_start"), ("end", "end_offset")
LABELS = ("label", "type", "entity_type")
OFFSET_FIELDS = (*STARTS, *ENDS, "text", "token_start", "token_end")


@dataclass(frozen=True)
class Offsets:
    """Reads the mentions in one text. Their offsets count `unit`."""

    text: str
    place: str
    words: Words | None = None
    unit: str = "characters"
    reading: Reading = field(default_factory=Reading)

    def mention(self, item: Any, label_names: Sequence[str] = LABELS, label: str | None = None) -> Mention:
        """From an object, or from `[start, end, label]`. `label` is for one that has none of its own."""
        if isinstance(item, list | tuple) and len(item) == 3:
            item = dict(zip(("start", "end", label_names[0]), item, strict=True))
        row = self.row(item)
        start = self._offset(row, STARTS)
        phrase = row.text("text") if row.get("text") is not None else None
        end = None if phrase and not first_of(row, ENDS) else self._offset(row, ENDS)
        own = without(row, *OFFSET_FIELDS)
        if label is None:
            name = first_of(row, label_names) or label_names[0]
            label, own = row.text(name).strip(), without(own, name, label_names[0])
            if not label:
                raise InputError(f"{self.place}: the span from {start} has no {label_names[0]}. Add one.")
        found = self._found(start, phrase or "") if end is None else self._checked(start, end, phrase)
        return Mention(*found, label, own)

    def row(self, item: Any) -> Row:
        """The item, which must be a JSON object."""
        return Row.of_json(item, self.place, example='{"start": 0, "end": 3, "label": "PER"}')

    def items(self, row: Mapping[str, Any], name: str | None, limited: bool = True) -> list[Any]:
        """The list under `name`. One that is absent or null is empty."""
        items = row.get(name) if name else None
        if not isinstance(items, list | None):
            raise InputError(f"{self.place}: {name} is {reprlib.repr(items)}. Write a list there.")
        if limited and items:
            require_few(items, self.place)
        return items or []

    def questions(self, items: Sequence[Any], labelled: bool) -> tuple[Question, ...]:
        """Questions as SQuAD has them. Unless `labelled`, their answers are not read."""
        return tuple(self._question(item, number, labelled) for number, item in enumerate(items, 1))

    def _question(self, item: Any, number: int, labelled: bool) -> Question:
        row = self.row(item)
        name = row.text("id") if "id" in row else str(number)
        within = replace(self, place=f"{self.place}, question {reprlib.repr(name)}")
        given = within.items(row, "answers") if labelled else []
        answers = tuple(within.mention(answer, label="answer") for answer in given)
        # SQuAD 2.0's wrong answers to questions that have none are offsets too, and are not projected.
        own = without(row, "id", "question", "answers", "plausible_answers")
        return Question(name, Row(row, within.place).text("question"), answers, own)

    def _offset(self, row: Row, names: Sequence[str]) -> int:
        name = first_of(row, names) or next((name for name in names if name in row), names[0])
        if not (number := row.number(name)).is_integer():
            raise InputError(f"{self.place}: {name} is {number}. Write a whole number.")
        return int(number)

    def _found(self, start: int, phrase: str) -> tuple[int, int]:
        """Where a phrase with no end is. Those of SQuAD's translations are often a little off."""
        if self.unit != "characters":
            start = (in_characters(0, start, self.unit, self.text, self.words) or (0, start))[1]
        exact = replace(self, unit="characters")
        if phrase.strip() and start >= 0 and not self.text.startswith(phrase, start):
            pattern = r"\s*".join(map(re.escape, phrase.split()))
            places = [match.span() for match in re.finditer(pattern, self.text)]
            near = [at for at in places if len(places) == 1 or abs(at[0] - start) <= MAX_ANSWER_SHIFT]
            if near:
                found = min(near, key=lambda at: abs(at[0] - start))
                if found[0] != start:
                    self.reading.note(self.place, "a text is not at its offset, and was found nearby")
                return found
        return exact._checked(start, start + len(phrase), phrase)

    def _checked(self, start: int, end: int, phrase: str | None) -> tuple[int, int]:
        if not (characters := in_characters(start, end, self.unit, self.text, self.words)):
            by_tokens = self.words if self.unit == "tokens" else None
            size = f"{len(by_tokens.bounds)} tokens" if by_tokens else f"{len(self.text)} characters"
            raise InputError(
                f"{self.place}: the span from {start} to {end} does not fit a text of {size}. "
                "Count from 0, and put the end just past the span. `convert --offsets` says what is counted."
            )
        start, end = characters
        if self.unit == "tokens":
            return start, end
        found = self.text[start:end]
        if not found.strip() or (phrase is not None and squeezed(phrase) != squeezed(found)):
            raise InputError(
                f"{self.place}: characters {start} to {end} are {reprlib.repr(found)}, not "
                f"{reprlib.repr(phrase) if phrase else 'a word'}. "
                "Count Unicode characters from 0, and put the end just past the span."
            )
        return trimmed(self.text, start, end)


def require_few(mentions: Sequence[object], place: str) -> None:
    """Refuse a text that is past the limit."""
    if len(mentions) > MAX_MENTIONS:
        raise InputError(f"{place}: there are more than {MAX_MENTIONS:,} spans in one text. Split the text.")


def first_of(row: Mapping[str, Any], names: Sequence[str]) -> str | None:
    """The first of the names under which the row has a value."""
    return next((name for name in names if row.get(name) is not None), None)


def without(row: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """The row's other fields."""
    return {name: value for name, value in row.items() if name not in names}
