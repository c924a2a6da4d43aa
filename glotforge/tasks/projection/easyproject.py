"""EasyProject (Chen et al., 2023): translate with markers round the spans, then match their labels back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from glotforge.tasks.projection.assignment import assign
from glotforge.tasks.projection.candidates import ranges_for
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.markers import mark, tag_name, unmark
from glotforge.tasks.projection.pairs import Option, Pair, Placement, TokenRange, overlap
from glotforge.tasks.projection.spelling import RELATED_SPELLING, similarities, similarity
from glotforge.tasks.projection.whole_words import covering, whole_words
from glotforge.text.faithfulness import find_fault
from glotforge.text.words import Words
from glotforge.translation.protocol import Translation

# Both only settle what spelling leaves open.
ORDER_WEIGHT = 0.1
PLACE_WEIGHT = 0.1
MATCHES_KEPT = 12


def place(pairs: Sequence[Pair], lang_pair: LanguagePair) -> list[Placement]:
    """Place every pair's spans. A pair with no target takes the translation of its marked source."""
    kind = lang_pair.settings.markers
    layered = [[Pair(pair.source, layer, pair.target) for layer in layers(pair.ranges)] for pair in pairs]
    flat = [layer for group in layered for layer in group]
    translations = lang_pair.translate_marked([mark(layer.source, layer.ranges, kind) for layer in flat])
    alone = lang_pair.translations_of_spans(pairs)
    matched = (_match(*both, lang_pair, alone) for both in zip(flat, translations, strict=True))
    return [
        _join(pair, {layer.ranges: next(matched) for layer in group}, alone)
        for pair, group in zip(pairs, layered, strict=True)
    ]


def layers(ranges: Sequence[TokenRange]) -> list[tuple[TokenRange, ...]]:
    """Groups in which no range overlaps another, the outermost first. Each needs its own translation."""
    groups: list[list[TokenRange]] = []
    for span in sorted(ranges, key=lambda span: (span[0], -span[1])):
        free = next((group for group in groups if not overlap(group[-1], span)), None)
        if free is None:
            groups.append([span])
        else:
            free.append(span)
    return [tuple(group) for group in groups]


def _match(layer: Pair, written: Translation, lang_pair: LanguagePair, alone: dict[str, str]) -> Placement:
    """Tell which marked words are which span: by their tag, or else by their similarity to it."""
    tokens, held = unmark(written.text, lang_pair.settings.markers, lang_pair.target)
    words = whole_words(tokens, layer)
    marked = [(covering(found, tokens, words), name) for found, name in held]
    fault = written.problem or find_fault(layer.source.text, words.text, lang_pair.source, lang_pair.target)
    if fault and layer.target.bounds:
        # The text is given, and the spans' own words can still be looked for in it.
        return Placement(layer.source, layer.ranges)
    if fault:
        return Placement(Words.of_text(""), (None,) * len(layer.ranges), f"translation_{fault}")
    is_whole = len(marked) == len(layer.ranges)
    options: list[list[Option]] = []
    for number, span in enumerate(layer.ranges):
        phrase = layer.source.phrase(*span)
        options.append([])
        for rank, (found, name) in enumerate(marked):
            alike = max(similarity(text, words.phrase(*found)) for text in (phrase, alone[phrase]))
            if name == tag_name(number) if name else is_whole or alike > RELATED_SPELLING:
                options[-1].append(Option(found, alike - ORDER_WEIGHT * abs(rank - number) / len(marked)))
    placement = assign(replace(layer, target=words), options)
    return replace(placement, problem=placement.problem and "markers_lost") if not is_whole else placement


def _join(pair: Pair, placed: dict[tuple[TokenRange, ...], Placement], alone: dict[str, str]) -> Placement:
    """Project every layer's spans onto one text: the given target, or else the first layer's translation."""
    if not pair.target.bounds:
        pair = replace(pair, target=next(iter(placed.values())).target)
    options: dict[TokenRange, list[Option]] = {}
    for layer, placement in placed.items():
        for span, found in zip(layer, placement.ranges, strict=True):
            if found is None:
                options[span] = []
            elif placement.target == pair.target:
                options[span] = [Option(found, 1.0)]
            else:
                options[span] = _fuzzy_matches(pair, span, placement.target, found, alone)
    joined = assign(pair, [options[span] for span in pair.ranges])
    problems = [*(placement.problem for placement in placed.values()), joined.problem]
    return replace(joined, problem=next(filter(None, problems), None))


def _fuzzy_matches(
    pair: Pair, span: TokenRange, translation: Words, found: TokenRange, alone: dict[str, str]
) -> list[Option]:
    """The target's ranges that are spelt like the marked words or the span, nearest in place first."""
    ranges = ranges_for(pair.source, span, pair.target)
    phrase = pair.source.phrase(*span)
    alike = similarities([translation.phrase(*found), phrase, alone[phrase]], pair.target, ranges)
    places = np.array([start for start, _ in ranges]) / max(len(pair.target.bounds), 1)
    scores = alike - PLACE_WEIGHT * np.abs(places - found[0] / len(translation.bounds))
    best = np.argsort(-scores, kind="stable")[:MATCHES_KEPT]
    return [Option(ranges[n], float(scores[n])) for n in best if alike[n] > RELATED_SPELLING]
