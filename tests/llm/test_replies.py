import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.llm.replies import answer_in


@pytest.mark.parametrize(
    "text",
    [
        " 4\n",
        "<think>Could be 1, or 2.</think> 4",
        "Could be 1, or 2.\n</think>\n\n4",
        "<think>1</think><THINK>2</THINK>4",
        "<think>1</think> or 2</think>4",
        "4 <thinking>or 1</thinking>",
        "[THINK]1[/THINK]4",
        "<|channel|>analysis<|message|>1<|end|><|start|>assistant<|channel|>final<|message|>4",
    ],
)
def test_the_answer_is_what_lies_outside_the_reasoning(text):
    assert answer_in(text) == ("4", None)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("<think>Could be 1", "cut_off"),
        ("<think>1</think>2<think>3", "cut_off"),
        ("1</think> ", "empty_answer"),
    ],
)
def test_reasoning_alone_is_no_answer(text, problem):
    assert answer_in(text) == (None, problem)


@given(st.lists(st.sampled_from(["<think>", "</think>", "1", " ", "<"])).map("".join), st.text("4 >/雨"))
def test_nothing_inside_reasoning_reaches_the_answer(reasoning, answer):
    assert answer_in(f"<think>{reasoning}</think>{answer}").text == (answer.strip() or None)
