import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.llm.replies import answer_in
from glotforge.tasks.ordering.llm_matching import order_in, similarity

STORY = [
    "Dr. Reed meets Mr. J. Hale at noon.",
    "彼らは町を出る。",
    '"Stop!" she cries. "Wait!"',
    "Ніхто не чує.",
]


@given(st.text("abc雨", max_size=80), st.text("abc雨", max_size=30))
def test_lcs_agrees_with_the_textbook_table(first, second):
    table = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i, ours in enumerate(first):
        for j, theirs in enumerate(second):
            table[i + 1][j + 1] = table[i][j] + 1 if ours == theirs else max(table[i][j + 1], table[i + 1][j])
    assert similarity(first, second) == table[-1][-1] / max(len(first), len(second), 1)


@pytest.mark.parametrize(
    "layout",
    [
        "\n".join,
        " ".join,
        lambda lines: (
            "Here is the story:\n\n" + "\r\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1))
        ),
        lambda lines: "In order: " + " ".join(lines) + "\nI hope that this helps!",
        lambda lines: "```\n" + "\n".join(f"- {line}" for line in lines) + "\n```",
        lambda lines: answer_in("<think>" + "\n".join(STORY) + "</think>" + "\n".join(lines)).text,
        lambda lines: "\n".join(lines * 5000),
    ],
)
def test_the_order_is_found_in_any_usual_layout(layout):
    assert order_in(layout([STORY[n] for n in (2, 0, 3, 1)]), STORY) == [2, 0, 3, 1]


def test_seven_characters_in_ten_match_and_six_do_not():
    assert order_in("Other.\nabcdefgxxx", ["abcdefghij", "Other."]) == [1, 0]
    assert order_in("Other.\nabcdefxxxx", ["abcdefghij", "Other."]) is None


@pytest.mark.parametrize("answer", ["", "3 1 4 2", "\n".join(STORY[:3]), "\n".join([*STORY[:3], STORY[0]])])
def test_an_answer_without_every_sentence_is_a_parse_error(answer):
    assert order_in(answer, STORY) is None


def test_like_sentences_each_take_their_best_match_and_cannot_share_one():
    alike = ["The king rides north.", "The king rides south."]
    assert order_in("The king rides south.\nThe king rides north!", alike) == [1, 0]
    assert order_in("The king rides south.", alike) is None


@given(
    st.lists(st.text("ab .!", min_size=1, max_size=20), min_size=2, max_size=6),
    st.text("ab .!\n", max_size=80),
)
def test_any_answer_gives_a_permutation_or_nothing(sentences, noise):
    found = order_in("\n".join([noise, *random.Random(0).sample(sentences, len(sentences))]), sentences)
    assert found is None or sorted(found) == list(range(len(sentences)))
