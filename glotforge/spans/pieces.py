"""Cuts long texts into sentences, since a translator takes one at a time, and joins the results."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from glotforge.languages import Language
from glotforge.spans import LabelledSentence, Span
from glotforge.text.segmentation.rules import RuleSplitter
from glotforge.text.words import Words

# Aligning sentences takes time in proportion to the product of their numbers.
MAX_SENTENCES_TO_ALIGN = 300


def sentence_edges(words: Words, language: Language) -> list[int]:
    """The index of each sentence's first word, and then the number of words."""
    starts, edges, position = [start for start, _ in words.bounds], {0, len(words.bounds)}, 0
    for sentence in RuleSplitter(language).split([words.text])[0]:
        position = words.text.index(sentence, position) + len(sentence)
        edges.add(bisect_left(starts, position))
    return sorted(edges)


def paired_edges(
    source: Words, target: Words, source_language: Language, target_language: Language
) -> list[tuple[int, int]]:
    """Where both texts can be cut, by the lengths of their sentences (Gale and Church 1993)."""
    from nltk.translate.gale_church import align_blocks

    ours, theirs = sentence_edges(source, source_language), sentence_edges(target, target_language)
    cuts = []
    if min(len(ours), len(theirs)) > 2 and max(len(ours), len(theirs)) <= MAX_SENTENCES_TO_ALIGN + 1:
        # The method expects both languages to take as many characters.
        ratio = len(source.text) / len(target.text)
        links = align_blocks(
            [len(source.phrase(*edges)) for edges in pairwise(ours)],
            [ratio * len(target.phrase(*edges)) for edges in pairwise(theirs)],
        )
        cuts = [(ours[i], theirs[j]) for (h, k), (i, j) in pairwise(sorted(links)) if i > h and j > k]
    return [(0, 0), *cuts, (len(source.bounds), len(target.bounds))]


def is_inside(edge: int, spans: Sequence[Span]) -> bool:
    """Whether a cut before this word would split a span."""
    return any(span.start < edge < span.end for span in spans)


def piece_of(sentence: LabelledSentence, start: int, end: int) -> LabelledSentence:
    """Tokens `start` up to `end`, with the spans among them."""
    within = (span for span in sentence.spans if start <= span.start and span.end <= end)
    return LabelledSentence(sentence.tokens[start:end], tuple(shifted(span, -start) for span in within))


def shifted(span: Span, by: int) -> Span:
    """The span, so many tokens later."""
    return Span(span.start + by, span.end + by, span.label)
