"""A made-up language stands in for the methods: English in capitals, with the words in reverse order."""

from dataclasses import replace

import pytest

from glotforge.languages import get_language
from glotforge.spans import LabelledSentence, Projection, Span
from glotforge.spans.json_output import row_of
from glotforge.spans.passages import Event, Mention, Passage, Question
from glotforge.tasks.projection.passages import PassageProjector

TEXT = "Ann left the Bank of Rome. Bob stayed."


def at(phrase, label, text=TEXT, **fields):
    return Mention(text.index(phrase), text.index(phrase) + len(phrase), label, fields)


def mirrored(sentence, target):
    """It loses the word "lost", doubts the word "Bob", and cannot translate "gibberish"."""
    if "gibberish" in sentence.tokens:
        return Projection(LabelledSentence(()), "translation_runaway")
    tokens, size = tuple(token.upper() for token in reversed(sentence.tokens)), len(sentence.tokens)
    assert target is None or tuple(target) == tokens
    kept = {n: s for n, s in enumerate(sentence.spans) if "lost" not in sentence.tokens[s.start : s.end]}
    spans = tuple(Span(size - span.end, size - span.start, span.label) for span in kept.values())
    confidences = tuple(0.2 if sentence.tokens[span.start] == "Bob" else 0.9 for span in kept.values())
    problem = "span_not_found" if len(kept) < len(sentence.spans) else None
    return Projection(LabelledSentence(tokens, spans), problem, tuple(kept), confidences, " ".join(tokens))


@pytest.fixture
def projector():
    return PassageProjector(
        lambda sentences, onto: list(map(mirrored, sentences, onto or [None] * len(sentences))),
        lambda texts: [None if "gibberish" in text else text.upper() for text in texts],
        get_language("en"),
        get_language("de"),
    )


def phrases(passage):
    return [(passage.text[mention.start : mention.end], mention.label) for mention in passage.mentions]


def test_nested_spans_and_events_follow_their_words_sentence_by_sentence(projector):
    spans = (at("Bank of Rome", "ORG", id="e1"), at("Rome", "LOC"), at("Bob", "PER"))
    event = Event(at("left", "Quit"), (at("Ann", "Person"), at("Bank of Rome", "Employer")))

    (result,) = projector.project([Passage(TEXT, spans, (event,), fields={"id": 7})])

    assert result.text == ". ROME OF BANK THE LEFT ANN . STAYED BOB"
    assert phrases(result) == [
        *[("ROME OF BANK", "ORG"), ("ROME", "LOC"), ("BOB", "PER")],
        *[("LEFT", "Quit"), ("ANN", "Person"), ("ROME OF BANK", "Employer")],
    ]
    assert (result.fields, result.spans[0].fields) == ({"id": 7}, {"id": "e1", "confidence": 0.9})


def test_a_blank_text_is_not_translated(projector):
    assert projector.project([Passage(" ")]) == [Passage("")]


def test_a_span_across_two_sentences_keeps_them_together(projector):
    (result,) = projector.project([Passage(TEXT, (at("Rome. Bob", "X"),))])

    assert phrases(result) == [("BOB . ROME", "X")]


def test_a_long_text_is_paired_with_its_target_by_sentences(projector):
    text = "Ann left the old Bank of Rome in May. Bob stayed. Then the rain fell on all the hills near Oslo."
    target = (
        "May In Rome Of Bank Old The Left Ann. Stayed Bob. Oslo Near Hills The All On Fell Rain The Then."
    )
    seen = []

    def first_words(sentences, onto):
        seen.extend((sentence.tokens[0], tokens[0]) for sentence, tokens in zip(sentences, onto, strict=True))
        placed = [tuple(Span(0, 1, span.label) for span in sentence.spans) for sentence in sentences]
        return [
            Projection(LabelledSentence(t, s), None, tuple(range(len(s))))
            for t, s in zip(onto, placed, strict=True)
        ]

    (result,) = replace(projector, project_sentences=first_words, words_at_once=5).project(
        [Passage(text, (at("Oslo", "LOC", text),))], [Passage(target)]
    )

    assert seen == [("Ann", "May"), ("Bob", "Stayed"), ("Then", "Oslo")]
    assert (result.text, phrases(result)) == (target, [("Oslo", "LOC")])


def test_a_text_that_lost_a_span_cannot_pass_for_one_without_any(projector):
    texts = ["Ann is lost", "Ann is gibberish", TEXT]
    passages = [
        Passage(text, (at(word, "X", text),))
        for text, word in zip(texts, ["lost", "Ann", "Bob"], strict=True)
    ]

    rows = list(map(row_of, replace(projector, min_confidence=0.5).project(passages)))

    assert [row["problem"] for row in rows] == [
        "span_not_found",
        "untranslated: translation_runaway",
        "low_confidence",
    ]
    assert [row["spans"] for row in rows] == [None] * 3


def test_a_question_that_lost_its_answer_or_its_translation_is_left_out_and_counted(projector, caplog):
    text = "Ann is lost"
    questions = (
        Question("1", "Who?", (at("Ann", "answer", text),)),
        Question("2", "How?", (at("lost", "answer", text),)),
        Question("3", "Why?"),
        Question("4", "gibberish?", (at("Ann", "answer", text),)),
    )
    given = Passage("LOST IS ANN", questions=(Question("1", "Wer?"),))

    (result,) = projector.project([Passage(text, questions=questions)], [given])

    assert [(asked.id, asked.text) for asked in result.questions] == [("1", "Wer?"), ("3", "WHY?")]
    assert (phrases(result), result.problem) == ([("ANN", "answer")], None)
    assert projector.lost_questions == {"span_not_found": 1, "question_untranslated": 1}
    assert "question '2' is left out (span_not_found)" in caplog.text


@pytest.mark.parametrize("given", [False, True])
def test_running_text_comes_out_in_the_target_languages_tokens(projector, given):
    text, tokens = "C'est jusqu'à l'UE.", ("C'", "est", "jusqu'", "à", "l'", "UE", ".")

    def project(_sentences, onto):
        assert onto == ([tokens] if given else None)
        return [Projection(LabelledSentence(tokens, (Span(5, 6, "ORG"),)), None, (0,), text=text)]

    onto = [Passage(text, (at("us", "X", text),))] if given else None
    french = replace(projector, project_sentences=project, target=get_language("fr"))

    (result,) = french.project([Passage("EU", (Mention(0, 2, "ORG"),))], onto)

    assert (result.words.tokens, phrases(result)) == (tokens, [("UE", "ORG")])
