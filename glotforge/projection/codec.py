"""CODEC (Le et al., ICLR 2024): translate without markers, then find where the translator would put them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from glotforge.projection.assignment import assign
from glotforge.projection.pairs import Option, Pair, Placement
from glotforge.projection.placement import Stretch, opening_words, spelt_like, stretches_for
from glotforge.projection.route import Route
from glotforge.projection.scorer import TranslationScorer
from glotforge.projection.search import Candidate, Request, Search, run_searches
from glotforge.projection.settings import ProjectionSettings
from glotforge.spans import LabelledSentence, Projection, Span
from glotforge.translation.directions import Direction
from glotforge.translation.translator import Translator
from glotforge.words import Words

MAX_WORDS = 250
# Brackets already in the text would be taken for markers. The swap keeps every character's place.
HIDE_BRACKETS = str.maketrans("[]", "()")


@dataclass
class _SpanTask:
    """One span on its way: `stretches` narrows from all that are plausible to the best few, best first."""

    span: Span
    source: Words
    template: Words
    stretches: list[Stretch] = field(default_factory=list)
    is_spelt_alike: bool = False


class Codec:
    """Projects spans one at a time, batched across spans and sentences."""

    def __init__(self, translator: Translator, settings: ProjectionSettings) -> None:
        self.translator = translator
        self.settings = settings
        self.scorer = TranslationScorer(translator)

    def project(
        self,
        sentences: Sequence[LabelledSentence],
        direction: Direction,
        templates: Sequence[Sequence[str]] | None = None,
    ) -> list[Projection]:
        """One projection a sentence, onto the given tokens or else onto the model's translation."""
        sources = [Words.of_tokens(sentence.tokens) for sentence in sentences]
        problems: list[str | None]
        if templates is None:
            translations = self.translator.translate([source.text for source in sources], direction)
            targets = [Words.of_text(translation.text) for translation in translations]
            problems = [
                translation.problem and f"translation_{translation.problem}" for translation in translations
            ]
        else:
            targets = [Words.of_tokens(tokens) for tokens in templates]
            problems = [None] * len(targets)

        tasks: list[list[_SpanTask]] = []
        for index, (sentence, source, target) in enumerate(zip(sentences, sources, targets, strict=True)):
            if sentence.spans and max(len(source.bounds), len(target.bounds)) > MAX_WORDS:
                problems[index] = problems[index] or "too_long"
            tasks.append(
                [] if problems[index] else [_SpanTask(span, source, target) for span in sentence.spans]
            )
        all_tasks = [task for group in tasks for task in group]
        self._propose(all_tasks, direction)
        self._search([task for task in all_tasks if len(task.stretches) > 1], direction)
        return [_merge(*parts) for parts in zip(tasks, targets, problems, strict=True)]

    def _propose(self, tasks: list[_SpanTask], direction: Direction) -> None:
        """List each span's stretches. Any spelt like the span or its translation rule out the rest."""
        phrases = [task.source.phrase(task.span.start, task.span.end) for task in tasks]
        for task, phrase, alone in zip(
            tasks, phrases, self.translator.translate(phrases, direction), strict=True
        ):
            stretches = stretches_for(task.span.end - task.span.start, task.template)
            alike = spelt_like({phrase, alone.text}, task.template, stretches)
            task.stretches, task.is_spelt_alike = alike or stretches, bool(alike)

    def _search(self, tasks: list[_SpanTask], direction: Direction) -> None:
        if not tasks:
            return
        marked = self.scorer.encode([_marked(t.source, t.span.start, t.span.end) for t in tasks], direction)
        plain = self.scorer.encode([task.source.text.translate(HIDE_BRACKETS) for task in tasks], direction)
        templates = self.scorer.target_ids(
            [t.template.text.translate(HIDE_BRACKETS) for t in tasks], direction
        )
        without_markers, with_markers = (
            self.scorer.score(
                [Request(source, ids) for source, (ids, _) in zip(sources, templates, strict=True)]
            )
            for sources in (plain, marked)
        )
        searches = []
        for index, task in enumerate(tasks):
            baseline = without_markers[index].of_ids
            if not task.is_spelt_alike:
                contrast = np.abs(baseline - with_markers[index].of_ids)
                openings = opening_words(contrast, templates[index][1], task.template)
                task.stretches = [
                    stretch for stretch in task.stretches if stretch[0] in openings
                ] or task.stretches
            candidates = self._candidates(task, direction)
            searches.append(
                Search(marked[index], candidates, baseline, self.settings.hypotheses, self.settings.lookahead)
            )
        run_searches(searches, self.scorer.score)
        for task, search in zip(tasks, searches, strict=True):
            task.stretches = [task.stretches[index] for index in search.best]

    def _candidates(self, task: _SpanTask, direction: Direction) -> list[Candidate]:
        # Each is tokenised whole, because a marker changes how the word beside it splits.
        texts = [_marked(task.template, *stretch) for stretch in task.stretches]
        return [
            Candidate(ids, closed_at=bisect_left(ends, text.index("]") + 1) + 1)
            for text, (ids, ends) in zip(texts, self.scorer.target_ids(texts, direction), strict=True)
        ]


def _marked(words: Words, start: int, end: int) -> str:
    text = words.text.translate(HIDE_BRACKETS)
    first, last = words.bounds[start][0], words.bounds[end - 1][1]
    return f"{text[:first]}[{text[first:last]}]{text[last:]}"


def _merge(tasks: list[_SpanTask], template: Words, problem: str | None) -> Projection:
    """Give each span its best free stretch. The surest spans, then the longest, choose first."""
    placed: list[Span] = []
    for task in sorted(tasks, key=lambda task: (not task.is_spelt_alike, task.span.start - task.span.end)):
        free = [
            Span(start, end, task.span.label)
            for start, end in task.stretches
            if all(end <= other.start or other.end <= start for other in placed)
        ]
        placed += free[:1]
    if len(placed) < len(tasks):
        problem = "spans_overlap"
    return Projection(LabelledSentence(template.tokens, tuple(sorted(placed))), problem)


def place(pairs: Sequence[Pair], route: Route) -> list[Placement]:
    """Place every pair's spans."""
    codec = Codec(route.toolkit.shelf.translator, route.toolkit.settings)
    codec.scorer = route.toolkit.scorer
    tasks = [[_SpanTask(Span(*s, ""), pair.source, pair.target) for s in pair.stretches] for pair in pairs]
    every = [task for group in tasks for task in group]
    codec._propose(every, route.direction)
    codec._search([task for task in every if len(task.stretches) > 1], route.direction)
    return [
        assign(pair, [[Option(s, -float(n)) for n, s in enumerate(task.stretches)] for task in group])
        for pair, group in zip(pairs, tasks, strict=True)
    ]
