import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.text.normalising import sentence_key, visible, visible_with_bounds


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("com\xadmit\u200btee\u2060\ufeff \u200eco\u200d\u200cop", "committee coop"),
        ("cafe\u0301\xa0\ufb01n\u202fwell\u2011known", "café fin well-known"),
        ("\ufefb １０ ｶﾞ", "لا 10 ガ"),
    ],
)
def test_what_looks_the_same_is_spelled_the_same(written, seen):
    assert visible(written) == seen


@pytest.mark.parametrize("text", ["می\u200cخواهم", "क्\u200dष", "ᠭ\u180bᠠ", "10² m…\n", "好，好？"])
def test_what_a_script_needs_is_kept(text):
    assert visible(text) == text


@given(st.lists(st.sampled_from([*"a \xad\xa0\u200b\ufb03\n", "e\u0301", "ی\u200c"])).map("".join))
def test_every_visible_character_points_at_where_it_was_written(text):
    seen, bounds = visible_with_bounds(text)
    assert seen == visible(text)
    assert all(character in visible(text[a:b]) for character, (a, b) in zip(seen, bounds, strict=True))


def test_copies_of_a_sentence_share_a_key_and_others_do_not():
    assert sentence_key("It’s a ﬁne ca\xadfé.") == sentence_key("it 's a fine cafe\u0301")
    assert len(set(map(sentence_key, ["Take 5 mg.", "Take 6 mg.", "猫。", "犬。", "?", "!"]))) == 6
