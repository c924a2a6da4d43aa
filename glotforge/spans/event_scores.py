"""Trigger and argument F1, as is usual for ACE 2005."""

from collections.abc import Callable, Iterable, Sequence

from glotforge.spans import LabelledSentence, Span
from glotforge.spans.passages import Event
from glotforge.spans.scores import EntityScores, entity_scores, span_counts
from glotforge.stats.bootstrap import Floats

Items = Callable[[Event], Iterable[Span]]

# What must match besides the offsets. An argument needs its event's type, but not its trigger's offsets.
_ITEMS: dict[str, Items] = {
    "trigger": lambda event: [Span(event.trigger.start, event.trigger.end, event.trigger.label)],
    "argument": lambda event: [
        Span(argument.start, argument.end, repr((event.trigger.label, argument.label)))
        for argument in event.arguments
    ],
    "trigger_identification": lambda event: [Span(event.trigger.start, event.trigger.end, "")],
    "argument_identification": lambda event: [
        Span(argument.start, argument.end, event.trigger.label) for argument in event.arguments
    ],
}


def event_scores(
    gold: Sequence[Sequence[Event]], predicted: Sequence[Sequence[Event]]
) -> dict[str, EntityScores]:
    """Micro scores by name, from each text's events. An item that a text has twice counts once."""
    return {
        name: entity_scores(_flat(gold, items), _flat(predicted, items)) for name, items in _ITEMS.items()
    }


def event_counts(gold: Sequence[Sequence[Event]], predicted: Sequence[Sequence[Event]]) -> dict[str, Floats]:
    """The `span_counts` behind each of those scores."""
    return {
        name: span_counts(_flat(gold, items), _flat(predicted, items), None) for name, items in _ITEMS.items()
    }


def _flat(texts: Sequence[Sequence[Event]], items: Items) -> list[LabelledSentence]:
    return [LabelledSentence((), tuple(s for event in events for s in items(event))) for events in texts]
