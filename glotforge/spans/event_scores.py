"""Trigger and argument F1, as is usual for ACE 2005."""

from collections.abc import Callable, Iterable, Sequence

from glotforge.spans import LabelledSentence, Span
from glotforge.spans.passages import Event
from glotforge.spans.scores import EntityScores, entity_scores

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

    def flat(texts: Sequence[Sequence[Event]], items: Items) -> list[LabelledSentence]:
        return [LabelledSentence((), tuple(s for event in events for s in items(event))) for events in texts]

    return {name: entity_scores(flat(gold, items), flat(predicted, items)) for name, items in _ITEMS.items()}
