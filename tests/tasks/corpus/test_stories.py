import hashlib
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from glotforge.config.corpus import StorySettings
from glotforge.languages import Language, get_language
from glotforge.tasks.corpus.stories import select_stories
from glotforge.util.drops import Drops

WORDS = (
    "keeper river letter finds hides village winter brother leaves returns quietly harbour stranger buys "
    "window morning follows garden promises burns under without before"
)
LEDGER = [
    "Orla keeps the accounts of a failing salt works on the northern coast.",
    "When the owner vanishes, she finds a second ledger under the floor of his office.",
    "She resolves to pay the workers before the bank finds out.",
]
GERMAN = [
    "Die Wärterin findet im Fluss einen versiegelten Koffer.",
    "Sie versteckt ihn und erzählt niemandem davon.",
]
UKRAINIAN = [
    "Старий пасічник дізнається, що його землю продали.",
    "Разом з онукою він перевозить вулики через гори.",
]
CHINESE = ["年轻的邮差在港口捡到一封没有地址的信。", "他沿着海岸挨家挨户打听，终于找到一位老船工。"]


def narrative(number, sentences=None, **changes):
    draw = random.Random(number)
    sentences = sentences or [f"The {' '.join(draw.choices(WORDS.split(), k=9))}." for _ in range(2)]
    return {
        "story_id": f"en:{number}",
        "language": "en",
        "title": f"Work {number}",
        "text": " ".join(sentences),
        "sentences": sentences,
        "source": "dump",
        "page_id": number,
        "revision": 1,
        "licence": "CC BY-SA 4.0",
        "wikidata_id": None,
        "kind": "film",
        "rule": "infobox",
        "dropped_templates": [],
    } | changes


def select(rows, language=None, **options):
    drops = Drops()
    stories = list(
        select_stories(lambda: rows, language or get_language("en"), StorySettings(**options), drops)
    )
    assert len(stories) + drops.total() == len(rows)
    return {story["story_id"]: story for story in stories}, drops


def test_every_filter_counts_its_drops():
    rows = [
        narrative(1, LEDGER, source="jsonl"),
        narrative(2, [sentence.upper() for sentence in LEDGER], wikidata_id="Q2"),
        narrative(3, [*LEDGER[:2], LEDGER[2].replace("workers", "miners")]),
        narrative(4, LEDGER[:1]),
        narrative(5, LEDGER * 7),
        narrative(6, GERMAN),
        narrative(7, UKRAINIAN),
        narrative(8, dropped_templates=["money"]),
    ]

    stories, drops = select(rows)

    assert list(stories) == ["en:2"]
    reasons = [
        "duplicate",
        "near_duplicate",
        "too_short",
        "too_long",
        "wrong_language",
        "wrong_script",
        "has_hole",
    ]
    assert drops == dict.fromkeys(reasons, 1)
    assert list(select(rows, near_duplicate_threshold=1, drop_holes=False)[0]) == ["en:2", "en:3", "en:8"]


@pytest.mark.parametrize(
    ("code", "sentences", "reason"),
    [
        (
            "en",
            [
                "Jean-Baptiste Lefèvre (Gérard Depardieu) loves Françoise de Beauvoir.",
                "Étienne Duchamp does too.",
            ],
            None,
        ),
        ("de", GERMAN, None),
        ("de", LEDGER, "wrong_language"),
        ("uk", UKRAINIAN, None),
        (
            "uk",
            ["Старый пасечник узнаёт, что его землю продали.", "Вместе с внучкой он уезжает."],
            "wrong_language",
        ),
        ("zh", ["Jolin（Cate Blanchett 飾）和Michael在巴黎遊玩。", "兩人發現了CIA的祕密。"], None),
        ("zh", LEDGER, "wrong_script"),
        ("ja", CHINESE, "wrong_language"),
    ],
)
def test_language_check_spares_foreign_names(code, sentences, reason):
    assert list(select([narrative(1, sentences)], get_language(code))[1]) == ([reason] if reason else [])


def test_a_language_unknown_to_the_identifier_is_checked_by_script(caplog):
    rows = [narrative(1, GERMAN), narrative(2, CHINESE)]

    assert select(rows, Language(code="xx", name="Other"))[1] == {"wrong_script": 1}
    assert "identified_as" in caplog.text


def test_of_one_page_in_two_dumps_the_newer_revision_stays():
    stories, drops = select(
        [narrative(1), narrative(1, LEDGER, revision=2), narrative(1, LEDGER, revision=2)]
    )

    assert stories["en:1"]["sentences"] == LEDGER
    assert drops == {"duplicate": 2}


def test_splits_follow_the_hash_of_the_work():
    rows = [narrative(number, wikidata_id=f"Q{number}") for number in range(200)]

    trained, zero_shot = select(rows)[0], select(rows, zero_shot=["EN"])[0]

    assert len(trained) == 200
    for story_id, story in trained.items():
        # The published rule, worked out here without glotforge: SHA-256 of the id as a JSON list.
        position = int(hashlib.sha256(f'["{story["wikidata_id"]}"]'.encode()).hexdigest(), 16) / 2**256
        assert story["split"] == ("train" if position < 0.8 else "validation" if position < 0.9 else "test")
        assert zero_shot[story_id]["split"] == ("validation" if 0.8 <= position < 0.9 else "test")
        assert zero_shot[story_id]["trainable_elsewhere"] == (position < 0.8)
        assert story["trainable_elsewhere"] is False


def test_a_work_without_a_wikidata_id_goes_by_its_title():
    story = select(
        [narrative(1, title=" The_Salt  LEDGER", dropped_templates=["x"])], zero_shot=["en"], drop_holes=False
    )[0]["en:1"]

    assert (story["work_id"], story["trainable_elsewhere"], story["has_hole"]) == (
        "the salt ledger",
        None,
        True,
    )
    assert "text" not in story


def test_without_a_wikidata_id_no_story_is_said_to_be_untrainable_elsewhere():
    stories = select([narrative(1, title="Whiplash (2014 film)")])[0]

    assert (stories["en:1"]["split"], stories["en:1"]["trainable_elsewhere"]) == ("test", None)


def test_a_higher_cap_only_adds_stories():
    rows = [narrative(number) for number in range(100)]

    few, drops = select(rows, max_train=5, max_validation=0, max_test=2)
    more, _ = select(rows, max_train=20)

    assert Counter(story["split"] for story in few.values()) == {"train": 5, "test": 2}
    assert set(drops) == {"over_train_cap", "over_validation_cap", "over_test_cap"}
    assert few.keys() < more.keys()


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=15), st.randoms())
def test_the_order_of_rows_does_not_matter(pairs, draw):
    rows = [narrative(number, narrative(text)["sentences"]) for number, text in pairs]

    assert select(rows, max_train=3) == select(draw.sample(rows, len(rows)), max_train=3)


def test_crossed_length_limits_are_refused():
    with pytest.raises(ValidationError, match="above max_sentences"):
        StorySettings(min_sentences=5, max_sentences=4)
