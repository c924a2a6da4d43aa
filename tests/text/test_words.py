import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.languages import get_language, known_languages
from glotforge.spans import LabelledSentence, Span
from glotforge.text.words import Words


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ann's U.S. trip cost 1,200.50!", "Ann 's U.S. trip cost 1,200.50 !"),
        ("Die EU-Kommission (Brüssel).", "Die EU-Kommission ( Brüssel ) ."),
        ("C'est l'Italie, l'amie.", "C'est l' Italie , l' amie ."),
        ("Мирон їде в кар'єр.", "Мирон їде в кар'єр ."),
        ("او می‌رود.", "او می‌رود ."),
        ("Annは東京へ。", "Ann は 東 京 へ 。"),
    ],
)
def test_text_splits_into_words(text, tokens):
    assert Words.of_text(text).tokens == tuple(tokens.split(" "))


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("fr", "L'UE rejette l’appel jusqu'à aujourd'hui.", "L' UE rejette l’ appel jusqu' à aujourd'hui ."),
        ("fr", "A-t-il rendez-vous à Villers-le-Bel?", "A -t-il rendez-vous à Villers-le-Bel ?"),
        ("it", "Dell'Italia e dell'acqua.", "Dell' Italia e dell' acqua ."),
        ("en", "Mr. O'Brien's son can't meet J. Doe.", "Mr. O'Brien 's son ca n't meet J. Doe ."),
        ("de", "Am 3. Mai wurde Dr. Roth 70.", "Am 3. Mai wurde Dr. Roth 70 ."),
        (
            "ro",
            "S-a dus într-o zi la Cluj-Napoca să-l vadă.",
            "S- a dus într- o zi la Cluj-Napoca să -l vadă .",
        ),
        ("rw", "Covid-19 n'Abanyarwanda n'abandi.", "Covid - 19 n'Abanyarwanda n'abandi ."),
        ("luo", "Bang' mano ng'ato.", "Bang' mano ng'ato ."),
    ],
)
def test_a_language_is_cut_as_its_test_set_is_and_joined_again(code, text, tokens):
    language = get_language(code)

    assert Words.of_text(text, language).tokens == tuple(tokens.split())
    assert Words.of_tokens(tokens.split(), language).text == text


@given(
    st.sampled_from(known_languages()),
    st.sampled_from(["l'", "qu’", "dell'", "n'", "O'", "s-", "anti-", "Dr. ", "3. "]),
    st.sampled_from(["appel", "italia", "abuja"]),
)
def test_a_capital_never_changes_where_the_word_before_it_is_cut(code, before, word):
    small, capital = (Words.of_text(before + form, get_language(code)) for form in (word, word.title()))

    assert small.bounds == capital.bounds == Words.of_text(before + word.upper(), get_language(code)).bounds
    assert Words.of_text(before + word).bounds == Words.of_text(before + word.title()).bounds


@pytest.mark.parametrize(
    ("tokens", "text"),
    [("Ann 's dog ( 3 ) did n't bark .", "Ann's dog (3) didn't bark."), ("東 京 へ 。", "東京へ。")],
)
def test_tokens_join_as_written(tokens, text):
    assert Words.of_tokens(tokens.split()).text == text


@given(st.text() | st.text("lnst'’-. A3"), st.sampled_from(known_languages()))
def test_splitting_loses_only_white_space(text, code):
    for words in (Words.of_text(text), Words.of_text(text, get_language(code))):
        assert "".join("".join(words.tokens).split()) == "".join(text.split())


@given(st.lists(st.text(min_size=1)))
def test_joining_keeps_every_token(tokens):
    assert Words.of_tokens(tokens).tokens == tuple(tokens)


def test_a_stray_inside_tag_opens_a_span():
    sentence = LabelledSentence.from_tags("abcde", ["I-PER", "I-PER", "I-LOC", "B-LOC", "O"])

    assert sentence.spans == (Span(0, 2, "PER"), Span(2, 3, "LOC"), Span(3, 4, "LOC"))
    assert sentence.tags == ["B-PER", "I-PER", "B-LOC", "B-LOC", "O"]
