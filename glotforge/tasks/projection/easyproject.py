"""EasyProject (Chen et al., 2023): translate with markers round the spans, then match their labels back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from glotforge.tasks.projection.assignment import assign
from glotforge.tasks.projection.candidates import stretches_for
from glotforge.tasks.projection.markers import mark, tag_name, unmark
from glotforge.tasks.projection.pairs import Option, Pair, Placement, Stretch, overlap
from glotforge.tasks.projection.route import LanguagePair
from glotforge.tasks.projection.spelling import RELATED_SPELLING, likeness, likenesses
from glotforge.text.faithfulness import find_fault
from glotforge.text.words import Words
from glotforge.translation.translator import Translation

# Both only settle what spelling leaves open.
ORDER_WEIGHT = 0.1
PLACE_WEIGHT = 0.1
MATCHES_KEPT = 12


def place(pairs: Sequence[Pair], route: LanguagePair) -> list[Placement]:
    """Place every pair's spans. A pair with no target takes the translation of its marked source."""
    kind = route.settings.markers
    layered = [[Pair(pair.source, layer, pair.target) for layer in layers(pair.stretches)] for pair in pairs]
    flat = [layer for group in layered for layer in group]
    translations = route.marker_translator.translate(
        [mark(layer.source, layer.stretches, kind) for layer in flat], route.direction, check=False
    )
    alone = route.translations_of_spans(pairs)
    matched = (_match(*both, route, alone) for both in zip(flat, translations, strict=True))
    return [
        _join(pair, {layer.stretches: next(matched) for layer in group}, alone)
        for pair, group in zip(pairs, layered, strict=True)
    ]


def layers(stretches: Sequence[Stretch]) -> list[tuple[Stretch, ...]]:
    """Groups in which no stretch overlaps another, the outermost first. Each needs its own translation."""
    groups: list[list[Stretch]] = []
    for stretch in sorted(stretches, key=lambda stretch: (stretch[0], -stretch[1])):
        free = next((group for group in groups if not overlap(group[-1], stretch)), None)
        if free is None:
            groups.append([stretch])
        else:
            free.append(stretch)
    return [tuple(group) for group in groups]


def _match(layer: Pair, translation: Translation, route: LanguagePair, alone: dict[str, str]) -> Placement:
    """Tell which marked words are which span: by their tag, or else by their likeness to it."""
    words, marked = unmark(translation.text, route.settings.markers, route.target)
    fault = translation.problem or find_fault(layer.source.text, words.text, route.source, route.target)
    if fault and layer.target.bounds:
        # The text is given, and the spans' own words can still be looked for in it.
        return Placement(layer.source, layer.stretches)
    if fault:
        return Placement(Words.of_text(""), (None,) * len(layer.stretches), f"translation_{fault}")
    is_whole = len(marked) == len(layer.stretches)
    options: list[list[Option]] = []
    for number, stretch in enumerate(layer.stretches):
        phrase = layer.source.phrase(*stretch)
        options.append([])
        for rank, (found, name) in enumerate(marked):
            alike = max(likeness(text, words.phrase(*found)) for text in (phrase, alone[phrase]))
            if name == tag_name(number) if name else is_whole or alike > RELATED_SPELLING:
                options[-1].append(Option(found, alike - ORDER_WEIGHT * abs(rank - number) / len(marked)))
    placement = assign(replace(layer, target=words), options)
    return replace(placement, problem=placement.problem and "markers_lost") if not is_whole else placement


def _join(pair: Pair, placed: dict[tuple[Stretch, ...], Placement], alone: dict[str, str]) -> Placement:
    """Carry every layer's spans onto one text: the given target, or else the first layer's translation."""
    if not pair.target.bounds:
        pair = replace(pair, target=next(iter(placed.values())).target)
    options: dict[Stretch, list[Option]] = {}
    for layer, placement in placed.items():
        for stretch, found in zip(layer, placement.stretches, strict=True):
            if found is None:
                options[stretch] = []
            elif placement.target == pair.target:
                options[stretch] = [Option(found, 1.0)]
            else:
                options[stretch] = _fuzzy_matches(pair, stretch, placement.target, found, alone)
    joined = assign(pair, [options[stretch] for stretch in pair.stretches])
    problems = [*(placement.problem for placement in placed.values()), joined.problem]
    return replace(joined, problem=next(filter(None, problems), None))


def _fuzzy_matches(
    pair: Pair, stretch: Stretch, translation: Words, found: Stretch, alone: dict[str, str]
) -> list[Option]:
    """The target's stretches that are spelt like the marked words or the span, nearest in place first."""
    stretches = stretches_for(pair.source, stretch, pair.target)
    phrase = pair.source.phrase(*stretch)
    alike = likenesses([translation.phrase(*found), phrase, alone[phrase]], pair.target, stretches)
    places = np.array([start for start, _ in stretches]) / max(len(pair.target.bounds), 1)
    scores = alike - PLACE_WEIGHT * np.abs(places - found[0] / len(translation.bounds))
    best = np.argsort(-scores, kind="stable")[:MATCHES_KEPT]
    return [Option(stretches[n], float(scores[n])) for n in best if alike[n] > RELATED_SPELLING]
