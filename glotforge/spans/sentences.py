"""Labelled text of any format, as the sentences that a tagger learns from."""

from dataclasses import replace
from pathlib import Path

from glotforge.languages import Language
from glotforge.spans import LabelledSentence
from glotforge.spans.files import read_labelled
from glotforge.spans.passages import Mention, Passage, spans_at
from glotforge.util.progress import notice


def flat_sentence(passage: Passage, language: Language) -> LabelledSentence:
    """What BIO tags can hold: of spans that overlap, the longest, and labels with _ for each space."""
    kept: list[Mention] = []
    for span in sorted(passage.spans, key=lambda span: (span.start - span.end, span.start, span.label)):
        if all(span.end <= other.start or other.end <= span.start for other in kept):
            kept.append(replace(span, label="_".join(span.label.split())))
    words = replace(passage, spans=tuple(kept)).tokenised(language).words
    return LabelledSentence(words.tokens, tuple(sorted(spans_at(words, kept))))


def read_sentences(path: Path, language: Language) -> list[tuple[LabelledSentence, str | None]]:
    """Each text of a file, and the problem that a projection marked it with, if any."""
    file = read_labelled(path)
    if file.blocks:
        file.blocks[0].columns.announce(path)
        return [(block.sentence, block.problem) for block in file.blocks]
    found = [(flat_sentence(passage, language), passage.problem) for passage in file.passages]
    if lost := sum(len(one.spans) for one in file.passages) - sum(len(one.spans) for one, _ in found):
        notice(f"{path}: spans left out, as they overlap a longer one: {lost:,}.")
    return found
