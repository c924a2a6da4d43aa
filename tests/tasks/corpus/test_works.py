from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.tasks.corpus.leaks import (
    SEEN_IN_TRAINING,
    SEEN_IN_VALIDATION,
    UNKNOWN,
    UNSEEN,
    SeenWorks,
    fit_for_testing,
    flag_unseen,
)
from glotforge.tasks.corpus.works import join_works


def story(story_id, title, text="Nothing happens.", wikidata_id=None, split="test"):
    names = {"story_id": story_id, "language": story_id.partition(":")[0], "title": title}
    return names | {"sentences": [text], "wikidata_id": wikidata_id, "split": split}


def joined(*stories):
    works = defaultdict(list)
    for row in join_works(stories):
        works[row["work"]].append(row["story_id"])
    return [ids for ids in works.values() if len(ids) > 1]


@pytest.mark.parametrize(
    ("english", "other", "is_one_work"),
    [
        ("Whiplash (2014 film)", "Whiplash (película de 2014)", True),
        ("Whiplash (2014 film)", "Whiplash", True),
        ("Whiplash (2014 film)", "ＷＨＩＰＬＡＳＨ（2015年電影）", True),
        ("Amélie", "Amelie (filme)", True),
        ("Mamma_Mia!", "¡Mamma mia! (película)", True),
        ("Whiplash (1948 film)", "Whiplash (película de 2014)", False),
        ("Rocky II", "Rocky III", False),
        ("(500) Days", "(9) Days", False),
        ("?", "!", False),
    ],
)
def test_titles_join_without_their_qualifiers_unless_the_years_differ(english, other, is_one_work):
    assert bool(joined(story("en:1", english), story("es:1", other))) == is_one_work


def test_the_year_and_then_the_names_choose_among_namesakes():
    english = [
        story("en:1", "Drift (1990 film)", "A sailor meets Orla."),
        story("en:2", "Drift (2014 film)"),
        story("en:3", "Drift (novel)"),
    ]

    assert joined(*english, story("es:1", "Drift (película de 2014)")) == [["en:2", "es:1"]]
    assert joined(*english, story("es:1", "Drift", "Un marinero conoce a Orla.")) == [["en:1", "es:1"]]


@pytest.mark.parametrize(
    ("text", "is_one_work"),
    [
        ("En 1887, Orla Brennick llega a Skarrow.", True),
        ("Орла Бренник прибуває у 1887 році до міста Скарров.", False),  # Only the year is spelt alike.
        ("У 1887 році Тарас Мороз покидає місто.", True),
        ("1887年，奧拉（Orla Brennick）來到島上。", True),
        ("La actriz Orla Brennick hace otro papel.", False),
    ],
)
def test_two_rare_names_or_numbers_join_translated_titles(text, is_one_work):
    english = story("en:1", "The Salt Ledger", "In 1887, Orla Brennick meets Taras Moroz on Skarrow.")

    assert bool(joined(english, story("xx:1", "Otro título", text))) == is_one_work


def test_common_names_join_nothing():
    english = [story(f"en:{n}", f"Work {n}", "A day with John in London.") for n in range(9)]

    assert joined(*english, story("es:1", "Obra", "Un día con John en London.")) == []


def test_a_story_without_an_id_takes_its_works_id_but_never_bridges_two():
    stories = [
        story("de:1", "Salz", wikidata_id="Q1"),
        story("en:1", "Salt", wikidata_id="Q1"),
        story("en:2", "Salt"),
        story("es:1", "Salt (película)"),
        story("fr:1", "Salt", wikidata_id="Q2"),
    ]

    assert [row["work"] for row in join_works(stories)] == ["Q1", "Q1", "Q1", "Q1", "Q2"]


@settings(max_examples=50, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["en", "es", "ja"]),
            st.sampled_from(["A", "A (1990)", "A (2014)", "B", "C"]),
            st.sampled_from(["", "By Ann and Bo.", "By Bo and Cy in 1887."]),
            st.sampled_from([None, None, "Q1", "Q2"]),
        ),
        max_size=10,
    ),
    st.randoms(),
)
def test_the_join_keeps_wikidata_ids_and_ignores_the_order_of_rows(drawn, draw):
    stories = [story(f"{code}:{n}", *rest) for n, (code, *rest) in enumerate(drawn)]

    rows = join_works(stories)

    assert rows == join_works(draw.sample(stories, len(stories)))
    works = {row["story_id"]: row["work"] for row in rows}
    assert all(works[one["story_id"]] == one["wikidata_id"] for one in stories if one["wikidata_id"])


def test_leaks_are_test_works_in_any_training_or_validation_split():
    english = [
        story(f"en:{n}", f"E{n}", "", f"Q{n}", split)
        for n, split in enumerate(["train", "validation", "test"])
    ]
    japanese = [story(f"ja:{n}", f"J{n}", "", f"Q{n}") for n in range(4)]

    rows = flag_unseen(join_works([*english, *japanese, story("ja:4", "霧")]))

    assert [row["unseen_work"] for row in rows if row["split"] == "test"] == [
        True,
        False,
        False,
        True,
        True,
        None,
    ]


def test_a_model_has_seen_only_its_own_stories_and_an_id_is_no_use_in_a_wiki_without_ids():
    stories = [
        story("en:1", "Salt", split="train"),
        story("en:2", "Fog", split="validation"),
        story("en:3", "Rain", split="train"),
        story("en:4", "Wind"),
        *(story(f"es:{n}", title) for n, title in enumerate(["Salt", "Fog", "Rain", "Viento"])),
        story("es:4", "Nieve", wikidata_id="Q9"),
    ]
    works = join_works(stories)

    statuses = list(map(SeenWorks(works[:2]).status, works[3:]))

    assert statuses == [UNSEEN, SEEN_IN_TRAINING, SEEN_IN_VALIDATION, UNKNOWN, UNKNOWN, UNKNOWN]


@pytest.mark.parametrize(
    ("statuses", "kept", "left_out"),
    [
        ([UNSEEN, UNKNOWN, SEEN_IN_TRAINING], "a", {UNKNOWN: 1, SEEN_IN_TRAINING: 1}),
        ([UNSEEN, UNKNOWN, UNKNOWN, SEEN_IN_VALIDATION], "abc", {SEEN_IN_VALIDATION: 1}),
    ],
)
def test_unknown_works_are_tested_only_where_they_are_the_majority(statuses, kept, left_out):
    drops = Counter()

    assert fit_for_testing(dict(zip("abcd", statuses, strict=False)), drops) == list(kept)
    assert drops == left_out
