from glotforge.languages import get_language
from glotforge.tasks.corpus.statistics import describe_mixed, describe_narratives, describe_stories


def test_counts_means_and_spreads():
    # Stories of 1 and 3 sentences: mean 2, deviation 1.
    # Sentences of 4, 2, 2 and 4 words: mean 3, deviation 1.
    stories = [
        {"split": "train", "sentences": ["a b c d"]},
        {"split": "test", "sentences": ["a b", "c d", "a b c d"]},
    ]

    assert describe_stories(stories, get_language("en")) == {
        **{"train": 1, "validation": 0, "test": 1},
        **{
            "sentences_mean": 2,
            "sentences_std": 1,
            "length_mean": 3,
            "length_std": 1,
            "length_unit": "words",
        },
    }


def test_languages_without_spaces_are_counted_in_characters():
    described = describe_stories([{"split": "test", "sentences": ["雨が降る。"]}], get_language("ja"))

    assert (described["length_mean"], described["length_unit"]) == (5, "characters")


def test_sources_are_counted_apart_and_templates_by_name():
    narratives = [
        {"source": "dump", "dropped_templates": ["ship", "frac"]},
        {"source": "dump", "dropped_templates": ["ship"]},
        {"source": "jsonl", "dropped_templates": []},
    ]

    assert describe_narratives(narratives) == {
        "narratives_from_dumps": 2,
        "narratives_from_jsonl": 1,
        "dropped_templates": [{"name": "ship", "count": 2}, {"name": "frac", "count": 1}],
    }


def test_a_mixed_story_has_words_and_characters_counted_apart():
    story = {"split": "test", "sentences": ["a b", "雨が降る。", "a b c d"], "languages": ["en", "ja", "fr"]}

    described = describe_mixed([story], lambda code: code != "ja")

    assert [described[f"{name}_mean"] for name in ("sentences", "length", "characters")] == [3, 3, 5]
    assert described["languages"] == {"en": 1, "fr": 1, "ja": 1}
