"""Lines up two files of labelled texts, so that their offsets can be compared."""

import reprlib
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate, zip_longest

from glotforge.api.scoring.common import check_unread, composed
from glotforge.formats.row import list_names
from glotforge.spans import LabelledSentence, Span
from glotforge.spans.files import LabelledFile, in_order_of
from glotforge.spans.passages import Passage
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

VERSION = 1  # In the signature. Raise it with any change to how a score is computed.


def comparable(gold: LabelledFile, predicted: LabelledFile) -> tuple[list[Passage], list[Passage]]:
    """Both sides with offsets that depend neither on spacing nor on how accents are stored."""
    wanted, found = (list(map(_squeezed, side)) for side in (gold.passages, in_order_of(gold, predicted)))
    for one, other in zip(wanted, found, strict=True):
        if one.text != other.text:
            first = next(n for n, (a, b) in enumerate(zip_longest(one.text, other.text)) if a != b)
            start = max(first - 5, 0)
            ours, theirs = (reprlib.repr(composed(side.text[start : start + 20])) for side in (other, one))
            raise InputError(
                f"{other.place} does not line up with {one.place}: spaces aside, it has {ours}, "
                f"not {theirs}. Label the gold file's own text."
            )
    return wanted, found


def check_labels(gold: LabelledFile, predicted: LabelledFile, read: str, *, is_gold_or_empty: bool) -> None:
    """Refuse incomplete gold labels, and say where the predictions may lie in what was not read."""
    if failed := next((passage for passage in gold.passages if passage.problem), None):
        raise InputError(
            f"{failed.place} is marked as failed, so its labels are no gold. Leave it out of both files."
        )
    lists = (
        name
        for each in predicted.others
        for name, value in each.fields.items()
        if isinstance(value, list | dict)
    )
    check_unread(predicted.path, lists, read, is_gold_or_empty=is_gold_or_empty)


def announce_unknown(gold: LabelledFile, predicted: LabelledFile, labels: Iterable[str]) -> None:
    """Name labels that only the predictions have, since they are often another spelling of the gold ones."""
    if labels := sorted(labels):
        notice(
            f"{predicted.path} uses labels that {gold.path} lacks. They count as wrong: {list_names(labels)}."
        )


def signature(gold: LabelledFile, labels_of: Callable[[Passage], Iterable[object]]) -> str:
    """Identifies the texts and their labels, whatever their format, spacing and order."""
    texts = sorted(
        (each.text, sorted(set(map(repr, labels_of(each))))) for each in map(_squeezed, gold.passages)
    )
    return f"texts:{len(texts)}|gold:{digest(texts)[:12]}|version:{VERSION}"


def spans_of(passage: Passage) -> LabelledSentence:
    """A passage's spans, as the metrics take them."""
    spans = [Span(span.start, span.end, span.label) for span in passage.spans]
    if passage.questions and not spans:
        raise InputError(f"{passage.place} has questions, not spans with labels. Give a file of entities.")
    return LabelledSentence((), tuple(spans))


def _squeezed(passage: Passage) -> Passage:
    pieces = [
        "" if character.isspace() else unicodedata.normalize("NFD", character) for character in passage.text
    ]
    offsets = [0, *accumulate(map(len, pieces))]
    moved = passage.moved(
        lambda mention: replace(mention, start=offsets[mention.start], end=offsets[mention.end])
    )
    return replace(moved, text=unicodedata.normalize("NFD", "".join(pieces)), bounds=None)
