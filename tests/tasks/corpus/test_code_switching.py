from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.corpus.code_switching import draw_languages, switch_codes
from glotforge.util.drops import Drops

CODES = ["en", "fr", "fa", "uk", "ja", "de", "ro"]


@given(st.text(), st.integers(2, 20), st.integers(2, 7))
def test_a_story_has_two_to_five_languages_whatever_their_order(story_id, length, count):
    drawn = draw_languages(story_id, length, CODES[:count], 5, seed=1)

    assert len(drawn) == length
    assert 2 <= len(set(drawn)) <= 5
    assert drawn == draw_languages(story_id, length, CODES[:count][::-1], 5, seed=1)


def test_languages_are_drawn_evenly_and_follow_the_seed():
    draws = [[draw_languages(str(n), 4, CODES[:4], 5, seed) for n in range(1000)] for seed in (1, 2)]

    # 4,000 draws from four languages: 1,000 each, with a standard deviation of 27.
    assert all(abs(count - 1000) < 100 for count in Counter(c for story in draws[0] for c in story).values())
    assert draws[0] != draws[1]


def test_sentences_come_from_their_language_and_a_gap_drops_the_story():
    stories = [{"story_id": name, "split": "test", "sentences": ["One.", "Two."]} for name in ("a", "gap")]
    drops = Drops()

    (story,) = switch_codes(stories, "en", {"de": {"a:0": "Eins.", "a:1": "Zwei."}}, 5, 1, drops)

    assert (story["sentences"], story["languages"]) in [
        (["Eins.", "Two."], ["de", "en"]),
        (["One.", "Zwei."], ["en", "de"]),
    ]
    assert story["english_sentences"] == ["One.", "Two."]
    assert drops == {"translation_missing": 1}
