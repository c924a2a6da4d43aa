"""Reads a passage from a row of JSON: our own layout, and those of common labelling tools."""

import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from glotforge.formats.row import Row, find_field, list_names
from glotforge.spans import LabelledSentence
from glotforge.spans.offsets import ENDS, STARTS, Offsets, first_of, without
from glotforge.spans.passages import Event, Mention, Passage, located, mentions_at
from glotforge.spans.reading import Reading
from glotforge.spans.tags import read_tags
from glotforge.spans.units import Range, find_unit, warn_of_cut_words
from glotforge.text.words import Words
from glotforge.util.errors import InputError

# Ours and Prodigy's; spaCy's; doccano's two; OneIE's, which counts tokens.
SPAN_LISTS = ("spans", "entities", "label", "labels", "entity_mentions")
TAG_LISTS = ("tags", "ner_tags")
EVENT_LISTS = ("events", "event_mentions")
LABEL_FIELDS = (*SPAN_LISTS, *TAG_LISTS, *EVENT_LISTS, "questions")
# The last two are OneIE's. They would be wrong on a translation.
TOKEN_FIELDS = ("tokens", "pieces", "token_lens")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}(\.0)?")


def passages_of(rows: Sequence[Row], labelled: bool, reading: Reading) -> list[Passage]:
    """Unless `labelled`, only the texts, their tokens and the questions themselves are read."""
    named = [
        Row(
            {name if _known_name(name) in row else _known_name(name): v for name, v in row.items()}, row.place
        )
        for row in rows
    ]
    texts = [(row, *_text_of(row)) for row in named]
    ranges = [each for text in texts for each in _ranges(*text)] if labelled else []
    unit = reading.offsets or find_unit(ranges)
    passages = [
        _passage(row, Offsets(text, row.place, words, unit, reading), labelled) for row, text, words in texts
    ]
    warn_of_cut_words(ranges, unit)
    return passages


def _ranges(row: Row, text: str, words: Words | None) -> Iterator[Range]:
    """The offsets whose unit the layout leaves open. Faulty ones are passed over, and refused later."""
    names = (*SPAN_LISTS[:-1], "events", "partial")
    values, has_text = [row.get(name) for name in reversed(names)], bool(first_of(row, ("text", "sentence")))
    while values:
        value = values.pop()
        if isinstance(value, dict):
            start, end = (value.get(first_of(value, keys) or "") for keys in (STARTS, ENDS))
            phrase = value["text"] if isinstance(value.get("text"), str) else None
            values += [value[name] for name in ("arguments", "trigger", *names) if name in value]
        elif isinstance(value, list | tuple):
            start, end, phrase = (value[0], value[1], None) if len(value) == 3 else (None, None, None)
            values += reversed(value)
        else:
            continue
        if all(isinstance(n, int | float | str) and _WHOLE_NUMBER.fullmatch(str(n)) for n in (start, end)):
            yield Range(
                int(float(str(start))), int(float(str(end))), phrase, text, words, has_text, row.place
            )


def _passage(row: Row, offsets: Offsets, labelled: bool) -> Passage:
    text, words = offsets.text, offsets.words
    labels = {name: row[name] for name in LABEL_FIELDS if _holds_labels(name, row.get(name), words)}
    used = [*labels, "text" if "text" in row else "sentence", *(TOKEN_FIELDS if words else ())]
    if has_failed := bool(row.get("problem")) and isinstance(row.get("partial"), dict):
        labels, used = row["partial"], [*used, "spans", "problem", "partial"]
    passage = Passage(
        text,
        bounds=words.bounds if words else None,
        fields=without(row, *used),
        problem=row.text("problem") if has_failed else None,
        place=row.place,
    )
    asked = offsets.items(labels, "questions")
    if not labelled:
        return replace(passage, questions=offsets.questions(asked, labelled))
    if not labels:
        raise InputError(
            f"{row.place}: there are no spans, events or questions, only {list_names(row)}. "
            'Write "spans": [] where a text has none.'
        )
    if labels.keys() - TAG_LISTS and offsets.unit == "tokens":
        offsets = _by_tokens(offsets, words, "each offset")
        if words and len(words.bounds) != len(row["tokens"]):
            raise InputError(f"{row.place}: offsets count tokens, and a token is blank. Remove it.")
    spans = _spans(Row(labels, row.place), offsets, words)
    events = _events(labels, offsets, words, spans)
    return replace(passage, spans=spans, events=events, questions=offsets.questions(asked, labelled))


def _text_of(row: Row) -> tuple[str, Words | None]:
    name = first_of(row, ("text", "sentence"))
    tokens = row.get("tokens")
    if not tokens or (name and not isinstance(tokens, list)):  # It may be a count.
        return row.text(name or "text"), None
    if isinstance(tokens, list):  # Prodigy's tokens are objects.
        tokens = [token.get("text") if isinstance(token, dict) else token for token in tokens]
    tokens = [token.strip() for token in Row({"tokens": tokens}, row.place).texts("tokens")]
    if name and not first_of(row, (*TAG_LISTS, "entity_mentions", "event_mentions")):
        # Offsets count this text's characters, so tokens that do not spell it cannot be used.
        words = located([token for token in tokens if token], row.text(name))
        if words is None:
            raise InputError(
                f"{row.place}: the tokens do not spell the text. Correct them, or leave them out."
            )
        return words.text, words
    if not all(tokens):
        raise InputError(f"{row.place}: token {tokens.index('') + 1} is blank. Remove it.")
    words = (located(tokens, row.text(name)) if name else None) or Words.of_tokens(tokens)
    return words.text, words


def _spans(labels: Row, offsets: Offsets, words: Words | None) -> tuple[Mention, ...]:
    names = [name for name in (*SPAN_LISTS, *TAG_LISTS) if labels.get(name)]
    readings = [_spans_in(Row({name: labels[name]}, labels.place), offsets, words) for name in names]
    if len({frozenset((m.start, m.end, m.label) for m in reading) for reading in readings}) > 1:
        raise InputError(f"{labels.place}: {list_names(names)} give different spans. Keep one of them.")
    return readings[0] if readings else _spans_in(labels, offsets, words)


def _spans_in(labels: Row, offsets: Offsets, words: Words | None) -> tuple[Mention, ...]:
    if (name := first_of(labels, SPAN_LISTS)) or not (name := first_of(labels, TAG_LISTS)):
        offsets = _by_tokens(offsets, words, name) if name == "entity_mentions" else offsets
        return tuple(offsets.mention(item) for item in offsets.items(labels, name))
    cells = map(str, labels[name]) if isinstance(labels[name], list) else labels.texts(name)
    tags = read_tags(((cell, labels.place) for cell in cells), offsets.reading)
    if words is None or len(tags) != len(words.bounds):
        raise InputError(f"{labels.place}: tokens and {name} differ in length. Give each token one tag.")
    return mentions_at(words, LabelledSentence.from_tags(words.tokens, tags).spans)


def _events(
    labels: Mapping[str, Any], offsets: Offsets, words: Words | None, spans: Sequence[Mention]
) -> tuple[Event, ...]:
    name = first_of(labels, EVENT_LISTS)
    offsets = _by_tokens(offsets, words, name) if name == "event_mentions" else offsets
    by_id = {str(span.fields["id"]): span for span in spans if "id" in span.fields}

    def argument(item: Any) -> Mention:
        if isinstance(item, dict) and "entity_id" in item and not first_of(item, STARTS):
            if (span := by_id.get(str(item["entity_id"]))) is None:
                raise InputError(
                    f"{offsets.place}: no span has the id {reprlib.repr(item['entity_id'])}. Add it."
                )
            role = Row(item, offsets.place).text("role").strip()
            return Mention(span.start, span.end, role, without(item, "role", "text"))
        return offsets.mention(item, ("role", "label"))

    events = []
    for item in offsets.items(labels, name):
        row = offsets.row(item)
        kind = first_of(row, ("type", "event_type", "label")) or "type"
        if "trigger" not in row:
            raise InputError(f"{offsets.place}: an event has no trigger, only {list_names(row)}. Add one.")
        trigger = offsets.mention(row["trigger"], label=row.text(kind).strip())
        arguments = tuple(map(argument, offsets.items(row, "arguments")))
        events.append(Event(trigger, arguments, without(row, kind, "trigger", "arguments")))
    return tuple(events)


def _by_tokens(offsets: Offsets, words: Words | None, name: str | None) -> Offsets:
    if words is None:
        raise InputError(f"{offsets.place}: {name} counts tokens, and there are none. Add a list of tokens.")
    return replace(offsets, unit="tokens")


def _holds_labels(name: str, value: Any, words: Words | None) -> bool:
    """A whole text can have a label or tags too, under the names that some tools give to spans."""
    if name in ("label", "labels"):
        return isinstance(value, list) and all(isinstance(item, list | dict) for item in value)
    return value is not None and (words is not None or name not in TAG_LISTS)


@lru_cache(maxsize=1024)
def _known_name(name: str) -> str:
    return find_field(name, ("text", "sentence", "tokens", *LABEL_FIELDS), "") or name
