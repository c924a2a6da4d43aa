import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.llm.replies import answer_in
from glotforge.tasks.ner.llm import read_answer

TOKENS = ["Bank", "of", "Rome", ",", "in", "Rome", "'s", "Romeo"]
ROME = '{"text": "Rome", "type": "LOC"}'


@pytest.mark.parametrize(
    ("answer", "tags", "problem"),
    [
        ("[]", "O O O O O O O O", None),
        (f"See [1]:\n```json\n[{ROME}]\n```", "O O B-LOC O O B-LOC O O", None),
        (
            f'<think>[]</think>[{ROME}, {{"text": "Bank of  Rome", "type": "organization"}}]',
            "B-ORG I-ORG I-ORG O O B-LOC O O",
            None,
        ),
        (
            '[{"text": "Rome\'s", "type": "LOC"}, {"text": "in", "type": "DATE"}]',
            "O O O O O B-LOC I-LOC O",
            None,
        ),
        ('[{"text": "Rom", "type": "LOC"}]', "O O O O O O O O", "name_not_in_sentence"),
        (f"[{ROME}, {{", "O O O O O O O O", "unreadable_answer"),
        ('[{"text": 5}]', "O O O O O O O O", "unreadable_answer"),
        ("", "O O O O O O O O", "unreadable_answer"),
    ],
)
def test_answers_are_read_or_counted(answer, tags, problem):
    tagged = read_answer(answer_in(answer).text or "", TOKENS)

    assert (tagged.sentence.tags, tagged.problem) == (tags.split(), problem)


@given(st.lists(st.sampled_from(["[", "]", "{", ",", ROME, '{"text": "", "type": "PER"}', "null"])))
def test_no_answer_yields_a_span_that_it_did_not_name(parts):
    spans = read_answer("".join(parts), TOKENS).sentence.spans

    assert {(span.start, span.end, span.label) for span in spans} <= {(2, 3, "LOC"), (5, 6, "LOC")}
