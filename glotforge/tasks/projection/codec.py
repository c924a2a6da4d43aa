"""CODEC (Le et al., ICLR 2024): translate without markers, then find where the translator would put them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from glotforge.tasks.projection.assignment import assign
from glotforge.tasks.projection.candidates import opening_words, stretches_for
from glotforge.tasks.projection.markers import mark
from glotforge.tasks.projection.pairs import Option, Pair, Placement, Stretch
from glotforge.tasks.projection.reranking import Found, reranked
from glotforge.tasks.projection.route import LanguagePair
from glotforge.tasks.projection.scorer import Reading
from glotforge.tasks.projection.search import Candidate, run_together, search
from glotforge.tasks.projection.spelling import CLOSE_SPELLING, likenesses
from glotforge.text.words import Words
from glotforge.util.iteration import chunks

MAX_WORDS = 250
SPANS_READ_AT_ONCE = 24
# A span that is spelt alike in the target wins any dispute with one that is not.
SPELT_ALIKE_BONUS = 100.0


@dataclass
class Task:
    """One span on its way. `stretches` narrows from all that are plausible to those that are searched.

    `read` is the pair as the translator can spell it.
    """

    pair: Pair
    read: Pair
    span: Stretch
    stretches: list[Stretch]
    likeness: dict[Stretch, float]
    is_spelt_alike: bool
    found: list[Found] = field(default_factory=list)


def place(pairs: Sequence[Pair], route: LanguagePair) -> list[Placement]:
    """Place every pair's spans, one at a time, batched across spans and sentences."""
    fitting = [pair for pair in pairs if fits(pair, route)]
    alone = route.translations_of_spans(fitting)
    tasks = {pair: [task_for(pair, span, alone, route) for span in pair.stretches] for pair in fitting}
    undecided = [task for task in chain(*tasks.values()) if len(task.stretches) > 1]
    settings = route.settings
    searches = (
        search(*inputs, settings.hypotheses, settings.lookahead) for inputs in trees(undecided, route)
    )
    for task, best in zip(undecided, run_together(searches, route.scorer.score), strict=True):
        stretches = [task.stretches[hypothesis.candidate] for hypothesis in best]
        task.found = [
            Found(stretch, hypothesis.score - best[0].score, task.likeness[stretch])
            for stretch, hypothesis in zip(stretches, best, strict=True)
        ]
    _translate_back([task for task in undecided if not task.is_spelt_alike], route)
    return [
        assign(pair, [_options(task) for task in tasks[pair]])
        if pair in tasks
        else Placement(pair.target, (), "too_long")
        for pair in pairs
    ]


def fits(pair: Pair, route: LanguagePair) -> bool:
    """Whether the pair is short enough for the translator."""
    is_short = max(len(pair.source.bounds), len(pair.target.bounds)) <= MAX_WORDS
    scorer = route.scorer
    return is_short and scorer.fits(
        scorer.spellable(pair.source).text, scorer.spellable(pair.target).text, route.direction
    )


def task_for(pair: Pair, span: Stretch, alone: dict[str, str], route: LanguagePair) -> Task:
    """List a span's stretches. Any spelt like it or its translation would win, so they rule out the rest."""
    phrase = pair.source.phrase(*span)
    stretches = stretches_for(pair.source, span, pair.target)
    likeness = dict(zip(stretches, likenesses([phrase, alone[phrase]], pair.target, stretches), strict=True))
    best = max(likeness.values())
    alike = [stretch for stretch in stretches if likeness[stretch] == best >= CLOSE_SPELLING]
    read = replace(
        pair, source=route.scorer.spellable(pair.source), target=route.scorer.spellable(pair.target)
    )
    return Task(pair, read, span, alike or stretches, likeness, bool(alike))


def trees(tasks: Sequence[Task], route: LanguagePair) -> Iterator[tuple[Reading, list[Candidate]]]:
    """Prune each task's openings, and give what its search needs. Lazy, since readings are large."""
    for group in chunks(tasks, SPANS_READ_AT_ONCE):
        readings = route.scorer.read([mark(task.read.source, [task.span]) for task in group], route.direction)
        _prune_openings(
            [both for both in zip(group, readings, strict=True) if not both[0].is_spelt_alike], route
        )
        for task, reading in zip(group, readings, strict=True):
            yield reading, markings(task.read.target, task.stretches, route)


def markings(template: Words, stretches: Sequence[Stretch], route: LanguagePair) -> list[Candidate]:
    """The template with each stretch marked. Each is tokenised whole: a marker changes how words split."""
    texts = [mark(template, [stretch]) for stretch in stretches]
    return [
        Candidate(ids, closed_at=bisect_left(ends, text.index("]") + 1) + 1)
        for text, (ids, ends) in zip(texts, route.scorer.targets(texts, route.direction), strict=True)
    ]


def _prune_openings(tasks: list[tuple[Task, Reading]], route: LanguagePair) -> None:
    if not tasks:
        return
    scorer, pairs = route.scorer, list(dict.fromkeys(task.read for task, _ in tasks))
    targets = scorer.targets([mark(pair.target, []) for pair in pairs], route.direction)
    plain = scorer.read([mark(pair.source, []) for pair in pairs], route.direction)
    templates = dict(zip(pairs, targets, strict=True))
    unmarked = dict(zip(pairs, scorer.score_whole(plain, targets), strict=True))
    marked = scorer.score_whole([reading for _, reading in tasks], [templates[t.read] for t, _ in tasks])
    for (task, _), steps in zip(tasks, marked, strict=True):
        openings = opening_words(
            np.abs(unmarked[task.read] - steps), templates[task.read].ends, task.read.target
        )
        task.stretches = [stretch for stretch in task.stretches if stretch[0] in openings] or task.stretches


def _translate_back(tasks: Sequence[Task], route: LanguagePair) -> None:
    """Give each hypothesis the mean loss of the source span as its translation, if the model can tell."""
    if not route.back.is_covered:
        return
    direction = route.back.direction
    for group in chunks([(task, n) for task in tasks for n in range(len(task.found))], 256):
        readings = route.scorer.read([t.read.target.phrase(*t.found[n].stretch) for t, n in group], direction)
        spans = route.scorer.targets([task.read.source.phrase(*task.span) for task, _ in group], direction)
        for (task, n), steps in zip(group, route.scorer.score_whole(readings, spans), strict=True):
            # The language's token is forced in translating, so it is no evidence.
            task.found[n] = task.found[n]._replace(
                back_loss=-float(steps[len(direction.target_tokens) :].mean())
            )


def _options(task: Task) -> list[Option]:
    if not task.is_spelt_alike:
        return reranked(task.found) if task.found else [Option(task.stretches[0], 0.0)]
    # A name may recur more often than there are hypotheses, so the rest of its places follow them.
    scores = {found.stretch: found.score for found in task.found}
    last = min(scores.values(), default=1.0) - 1
    return [Option(stretch, SPELT_ALIKE_BONUS + scores.get(stretch, last)) for stretch in task.stretches]
