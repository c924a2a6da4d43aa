"""Projects all the labels of a passage onto its translation, through any method of projection."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from glotforge.languages import Language
from glotforge.spans import LabelledSentence, Projection
from glotforge.spans.offsets import without
from glotforge.spans.passages import Mention, Passage, Question, located, spans_at
from glotforge.spans.pieces import is_inside, paired_edges, piece_of, sentence_edges
from glotforge.tasks.projection.silver import LOW_CONFIDENCE, doubted
from glotforge.text.words import Words
from glotforge.util.progress import notice

Project = Callable[[list[LabelledSentence], list[Sequence[str]] | None], list[Projection]]
Translate = Callable[[list[str]], list[str | None]]
Offsets = tuple[int, int]

# A text in tokens is taken for one sentence, unless it is longer than this.
MAX_WORDS_A_SENTENCE = 100
UNTRANSLATED = "untranslated: "


@dataclass(frozen=True)
class Piece:
    """Part of a passage, the characters of each of its spans, and the target's words if they are given."""

    sentence: LabelledSentence
    offsets: Sequence[Offsets]
    target: Words | None


@dataclass(frozen=True)
class PassageProjector:
    """`lost_questions` counts, by reason, the questions that were left out of the results."""

    project_sentences: Project
    translate: Translate
    source: Language
    target: Language
    min_confidence: float | None = None
    words_at_once: int = MAX_WORDS_A_SENTENCE
    """A text with a given target is cut only if it is longer, since the cuts can be wrong."""
    lost_questions: Counter[str] = field(default_factory=Counter)

    def project(self, passages: Sequence[Passage], onto: Sequence[Passage] | None = None) -> list[Passage]:
        """One passage for each. One that could not be translated comes back as it was, with its problem."""
        targets = [None] * len(passages) if onto is None else [given.tokenised(self.target) for given in onto]
        cut = list(map(self._pieces, passages, targets))
        flat = [piece for pieces in cut for piece in pieces]
        templates: list[Sequence[str]] = [piece.target.tokens for piece in flat if piece.target]
        results = iter(
            self.project_sentences([piece.sentence for piece in flat], None if onto is None else templates)
        )
        projected = [
            self._joined(passage, target, pieces, list(islice(results, len(pieces))))
            for passage, target, pieces in zip(passages, targets, cut, strict=True)
        ]
        return self._with_questions(projected, targets)

    def _pieces(self, passage: Passage, given: Passage | None) -> list[Piece]:
        words = passage.tokenised(self.source).words
        # Without the target's own labels, which would cut its tokens.
        target = given.moved(lambda _: None).words if given else None
        # A range that is an entity and several arguments is projected once, as the entity.
        distinct = {(mention.start, mention.end): mention for mention in reversed(passage.mentions)}
        distinct = dict(sorted(distinct.items()))
        spans = spans_at(words, distinct.values())
        edges = [(0, 0), (len(words.bounds), len(target.bounds) if target else 0)]
        if target and not passage.block and max(edges[-1]) > self.words_at_once:
            edges = paired_edges(words, target, self.source, self.target)
        elif not target and may_hold_sentences(passage):
            edges = [(edge, 0) for edge in sentence_edges(words, self.source)]
        whole = LabelledSentence(words.tokens, tuple(spans))
        return [
            Piece(
                piece_of(whole, start, end),
                [offsets for offsets, span in zip(distinct, spans, strict=True) if start <= span.start < end],
                Words(target.text, target.bounds[first:last]) if target else None,
            )
            for (start, first), (end, last) in pairwise(
                pair for pair in edges if not is_inside(pair[0], spans)
            )
        ]

    def _joined(
        self, passage: Passage, given: Passage | None, pieces: Sequence[Piece], results: Sequence[Projection]
    ) -> Passage:
        problem = next((result.problem for result in results if result.problem), None)
        if not given and (failed := next((r for r in results if r.problem and not r.sentence.tokens), None)):
            return replace(passage, problem=f"{UNTRANSLATED}{failed.problem}")
        parts = [piece.target for piece in pieces if piece.target] or self._translation(results)
        found: dict[Offsets, tuple[Offsets, float | None]] = {}
        for piece, words, result in zip(pieces, parts, results, strict=True):
            unsure = doubted(result, self.min_confidence)
            problem = problem or (LOW_CONFIDENCE if unsure else None)
            for number, (span, origin) in enumerate(zip(result.sentence.spans, result.origins, strict=True)):
                if number not in unsure:
                    place = words.bounds[span.start][0], words.bounds[span.end - 1][1]
                    found[piece.offsets[origin]] = (
                        place,
                        result.confidences[number] if result.confidences else None,
                    )

        def move(mention: Mention) -> Mention | None:
            if (mention.start, mention.end) not in found:
                return None
            place, confidence = found[mention.start, mention.end]
            fields = {name: value for name, value in mention.fields.items() if name != "confidence"}
            return Mention(
                *place, mention.label, fields | ({} if confidence is None else {"confidence": confidence})
            )

        moved = passage.moved(move)
        self._count_lost(passage, moved.questions, str(problem))
        # A question that lost its answer is left out, so those that remain are whole.
        is_whole = bool(passage.questions) and not (passage.spans or passage.events)
        moved = replace(moved, problem=passage.problem or (None if is_whole else problem))
        if given:
            if passage.text.strip() and not given.text.strip():
                moved = replace(moved, problem=passage.problem or "empty_target")
            return replace(
                given,
                spans=moved.spans,
                events=moved.events,
                questions=moved.questions,
                fields={**passage.fields, **given.fields},
                problem=given.problem if is_untranslated(given) else moved.problem,
            )
        found_bounds = tuple(word for words in parts for word in words.bounds)
        bounds = None if passage.bounds is None else found_bounds
        text = parts[0].text if parts else ""
        return replace(moved, text=text, bounds=bounds, found_bounds=found_bounds, block=None)

    def _translation(self, results: Sequence[Projection]) -> list[Words]:
        """Each piece's words, at their places in the whole translation."""
        text, bounds = "", []
        for result in results:
            tokens = result.sentence.tokens
            words = located(tokens, result.text) or Words.of_tokens(tokens)
            text += " " if text and self.target.spaces else ""
            bounds.append(tuple((len(text) + start, len(text) + end) for start, end in words.bounds))
            text += words.text
        return [Words(text, of_piece) for of_piece in bounds]

    def _with_questions(
        self, passages: Sequence[Passage], targets: Sequence[Passage | None]
    ) -> list[Passage]:
        """Each question in the target language: the given one with its id, or else its translation."""
        given = [{asked.id: asked.text for asked in target.questions} if target else {} for target in targets]
        wanted = [
            asked.text
            for passage, known in zip(passages, given, strict=True)
            for asked in passage.questions
            if asked.id not in known and not is_untranslated(passage)
        ]
        translations = dict(zip(wanted, self.translate(wanted) if wanted else [], strict=True))
        results = []
        for passage, known in zip(passages, given, strict=True):
            if not is_untranslated(passage):
                texts = [known.get(asked.id) or translations.get(asked.text) for asked in passage.questions]
                kept = tuple(
                    replace(q, text=text) for q, text in zip(passage.questions, texts, strict=True) if text
                )
                self._count_lost(passage, kept, "question_untranslated")
                passage = replace(passage, questions=kept)
            results.append(passage)
        return results

    def _count_lost(self, passage: Passage, kept: Sequence[Question], reason: str) -> None:
        for name in (Counter(q.id for q in passage.questions) - Counter(q.id for q in kept)).elements():
            self.lost_questions[reason] += 1
            notice(f"{passage.place}: question {name!r} is left out ({reason}).")


def with_source(projected: Passage, source: Passage, number: int) -> Passage:
    """The passage with its source's text and id, which is its number in the file if it has no other."""
    asked = {question.id: question.text for question in source.questions}
    questions = tuple(
        replace(
            each,
            fields={
                **without(each.fields, "source_text"),
                "source_id": each.id,
                "source_question": asked[each.id],
            },
        )
        for each in projected.questions
    )
    origin = {"source_id": source.id or str(number), "source_text": source.text}
    return replace(projected, fields={**projected.fields, **origin}, questions=questions)


def may_hold_sentences(passage: Passage) -> bool:
    """Whether a passage should be cut before it is translated. A sentence of a CoNLL file never is."""
    return not passage.block and (passage.bounds is None or len(passage.bounds) > MAX_WORDS_A_SENTENCE)


def is_untranslated(passage: Passage) -> bool:
    """Whether a projected passage is still in the source language."""
    return bool(passage.problem and passage.problem.startswith(UNTRANSLATED))
