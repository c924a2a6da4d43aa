import pytest
from pydantic import ValidationError

from glotforge.config.experiment import TASKS
from glotforge.config.settings import Settings

TRAINED = {"task": "ner", "architecture": "token-classifier", "encoder": "x", "data": ["gold"]}
GIVEN = [
    {"architecture": "predictions", "path": "mine.jsonl"},
    {"architecture": "python", "entry": "mine.py:run"},
    {"architecture": "published", "encoder": "owner/name"},
]


def settings_of(**experiments):
    return Settings.model_validate({"wikis": ["en"], "experiments": experiments})


@pytest.mark.parametrize("given", GIVEN)
@pytest.mark.parametrize("task", TASKS)
def test_a_users_system_needs_no_data_and_survives_a_dump(task, given):
    settings = settings_of(mine={"task": task, **given})

    assert Settings.model_validate(settings.model_dump(exclude_none=True)).experiments == settings.experiments


@pytest.mark.parametrize("given", GIVEN)
def test_a_users_system_is_never_the_default_and_needs_none_marked(given):
    assert settings_of(ner={"task": "ner", **given}).default_experiment("ner") is None
    assert settings_of(ner={"task": "ner", **given}, ours=TRAINED).default_experiment("ner") == "ours"


def test_a_published_rater_is_the_default_only_where_there_is_no_other():
    published = {"task": "readability", **GIVEN[2]}
    ridge = {"task": "readability", "architecture": "frozen-ridge", "encoder": "x", "data": ["en"]}

    assert settings_of(theirs=published).default_experiment("readability") == "theirs"
    assert settings_of(theirs=published, ours=ridge).default_experiment("readability") == "ours"


def test_a_seeds_partition_does_not_depend_on_the_other_seeds():
    settings = settings_of(a=TRAINED | {"seeds": [3, 0, 1], "default": True}, b=TRAINED | {"seeds": [3]})

    assert settings.runs_of("a") == {"a": 1, "a.seed0": 0, "a.seed3": 3}
    assert (settings.first_run("a"), settings.first_run("b")) == ("a", "b.seed3")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"architecture": "predictions"}, "path is missing"),
        ({"architecture": "python", "entry": "mine.py"}, "a colon"),
        (GIVEN[0] | {"default": True}, "Remove default"),
        (GIVEN[0] | {"epochs": 9}, "epochs is not for"),
        (GIVEN[0] | {"seeds": [1, 2]}, "go together"),
        (GIVEN[2] | {"seeds": [1, 2]}, "seeds is not for"),
        (TRAINED | {"path": "mine.jsonl"}, "path is not for"),
        (TRAINED | {"seeds": [2, 2]}, "a seed twice"),
        (TRAINED | {"seeds": []}, "at least 1"),
    ],
)
def test_settings_that_make_no_sense_are_refused(table, message):
    with pytest.raises(ValidationError, match=message):
        settings_of(mine={"task": "ner", **table})
