"""Tells gold tags from predicted ones, in CoNLL files with several columns of tags."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from glotforge.spans import LabelledSentence, Span
from glotforge.spans.conll import retagged
from glotforge.spans.files import LabelledFile
from glotforge.util.progress import notice

Aligner = Callable[[LabelledFile, LabelledFile], tuple[list[LabelledSentence], list[LabelledSentence]]]
# The spans of one column, each with its sentence's number. A file that is not CoNLL has the column None.
Marks = frozenset[tuple[int, Span]]
ByColumn = Mapping[int | None, Marks]


def with_chosen_columns(
    gold: LabelledFile, predicted: LabelledFile, aligned: Aligner
) -> tuple[LabelledFile, LabelledFile]:
    """Both files, read from the columns to score. Where there was a choice, a notice names them."""
    if len(_columns(gold)) == len(_columns(predicted)) == 1:
        return gold, predicted
    wanted = {n: _marks(aligned(_read(gold, n, strict=False), predicted)[0]) for n in _columns(gold)}
    found = {n: _marks(aligned(gold, _read(predicted, n, strict=False))[1]) for n in _columns(predicted)}
    main = next(iter(wanted))
    # conlleval's layout: gold tags, then predicted ones. Chunks and nested entities mark other spans.
    rivals = sorted(n for n in wanted if n is not None and wanted[n] & wanted[main])
    gold_column = rivals[0] if rivals else main
    column = _predicted_column(wanted, found, gold_column, has_rivals=len(rivals) > 1)
    for file, chosen, role in ((gold, gold_column, "gold"), (predicted, column, "predicted")):
        if chosen is not None and len(_columns(file)) > 1:
            notice(
                f"{file.path} has several columns of tags. Column {chosen + 1} was read as the {role} one."
            )
    return _read(gold, gold_column), _read(predicted, column)


def _predicted_column(
    wanted: ByColumn, found: ByColumn, gold_column: int | None, has_rivals: bool
) -> int | None:
    if wanted.keys() == found.keys():
        return (
            max(n for n in wanted if n is not None and wanted[n] & wanted[gold_column])
            if has_rivals
            else gold_column
        )
    labels = _labels(wanted[gold_column])
    first_with_labels = min((n or 0 for n in found if _labels(found[n]) & labels), default=0)
    # Chunk tags come before those of entities.
    columns = [n for n in found if (n or 0) >= first_with_labels or not found[n]]
    new = [n for n in columns if found[n] not in (wanted[gold_column], wanted.get(n))]
    return max(new or columns, key=lambda n: bool(found[n]))


def _columns(file: LabelledFile) -> tuple[int | None, ...]:
    return file.blocks[0].columns.tags if file.blocks else (None,)


def _read(file: LabelledFile, column: int | None, strict: bool = True) -> LabelledFile:
    if column is None:
        return file
    return replace(file, blocks=[retagged(block, column, file.path, strict) for block in file.blocks])


def _marks(sentences: list[LabelledSentence]) -> Marks:
    return frozenset((number, span) for number, sentence in enumerate(sentences) for span in sentence.spans)


def _labels(marks: Marks) -> set[str]:
    return {span.label for _, span in marks}
