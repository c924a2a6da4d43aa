"""Writes a passage as a row of JSON, with character offsets."""

from typing import Any

from glotforge.spans.passages import Mention, Passage


def row_of(passage: Passage) -> dict[str, Any]:
    """A passage with a problem has null `spans`, so that no trainer can take it for one without any."""

    def written(mention: Mention, label_name: str | None = None) -> dict[str, Any]:
        offsets = {"start": mention.start, "end": mention.end}
        label = {label_name: mention.label} if label_name else {}
        return {**offsets, **label, "text": passage.text[mention.start : mention.end], **mention.fields}

    labels: dict[str, Any] = {"spans": [written(span, "label") for span in passage.spans]}
    if passage.events:
        labels["events"] = [
            {
                **event.fields,
                "type": event.trigger.label,
                "trigger": written(event.trigger),
                "arguments": [written(argument, "role") for argument in event.arguments],
            }
            for event in passage.events
        ]
    if passage.questions:
        labels["questions"] = [
            {
                "id": asked.id,
                "question": asked.text,
                "answers": list(map(written, asked.answers)),
                **asked.fields,
            }
            for asked in passage.questions
        ]
    row = {**passage.fields, "text": passage.text}
    if passage.bounds is not None:
        row["tokens"] = [passage.text[start:end] for start, end in passage.bounds]
    return row | (
        {"spans": None, "problem": passage.problem, "partial": labels} if passage.problem else labels
    )
