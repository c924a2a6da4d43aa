import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.spans import LabelledSentence, Span
from glotforge.words import Words


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ann's U.S. trip cost 1,200.50!", "Ann 's U.S. trip cost 1,200.50 !"),
        ("Die EU-Kommission (Brüssel).", "Die EU-Kommission ( Brüssel ) ."),
        ("C'est l'Italie.", "C'est l' Italie ."),
        ("Мирон їде в кар'єр.", "Мирон їде в кар'єр ."),
        ("او می‌رود.", "او می‌رود ."),
        ("Annは東京へ。", "Ann は 東 京 へ 。"),
    ],
)
def test_text_splits_into_words(text, tokens):
    assert Words.of_text(text).tokens == tuple(tokens.split(" "))


@pytest.mark.parametrize(
    ("tokens", "text"),
    [("Ann 's dog ( 3 ) did n't bark .", "Ann's dog (3) didn't bark."), ("東 京 へ 。", "東京へ。")],
)
def test_tokens_join_as_written(tokens, text):
    assert Words.of_tokens(tokens.split()).text == text


@given(st.text())
def test_splitting_loses_only_white_space(text):
    assert "".join("".join(Words.of_text(text).tokens).split()) == "".join(text.split())


@given(st.lists(st.text(min_size=1)))
def test_joining_keeps_every_token(tokens):
    assert Words.of_tokens(tokens).tokens == tuple(tokens)


def test_a_stray_inside_tag_opens_a_span():
    sentence = LabelledSentence.from_tags("abcde", ["I-PER", "I-PER", "I-LOC", "B-LOC", "O"])

    assert sentence.spans == (Span(0, 2, "PER"), Span(2, 3, "LOC"), Span(3, 4, "LOC"))
    assert sentence.tags == ["B-PER", "I-PER", "B-LOC", "B-LOC", "O"]
