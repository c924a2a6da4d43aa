import pytest

from glotforge.build.declared import Undeclared, declared_workspace
from glotforge.build.inputs import Inputs
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.datasets import ner_file

INPUTS = Inputs(
    needs=[PartitionId("stories", "de"), PartitionId("ner_model", "ner")],
    settings=["seed", "translation.beam_size"],
    languages=["de"],
    language_keys=["spaces"],
    datasets=[ner_file("en", "train")],
)


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    whole = open_workspace(create_workspace(tmp_path_factory.mktemp("declared"), "sample"))
    return declared_workspace(STAGES, PartitionId("translations", "fr"), INPUTS, whole, whole.lake)


def test_a_stage_sees_what_it_declared(seen):
    assert (seen.settings.seed, seen.settings.translation.beam_size) == (1, 1)
    assert (seen.wikis, seen.settings.targets, list(seen.settings.experiments)) == (["de"], ("fr",), ["ner"])
    assert seen.language("de").spaces
    assert seen.lake.commit(PartitionId("stories", "de")) is None
    assert ner_file("en", "train").find(seen).name == "train.txt"


@pytest.mark.parametrize(
    "reach",
    [
        lambda seen: seen.settings.stories,
        lambda seen: seen.settings.translation.model,
        lambda seen: seen.settings.experiments["ner"].epochs,
        lambda seen: seen.settings.download.page_limit,
        lambda seen: seen.language("de").script,
        lambda seen: seen.language("fr").spaces,
        lambda seen: list(seen.lake.rows(PartitionId("stories", "en"))),
        lambda seen: seen.hub.fetch("google-t5/t5-small"),
    ],
)
def test_it_can_reach_nothing_else(seen, reach):
    with pytest.raises((AttributeError, Undeclared)):
        reach(seen)


def test_other_files_are_not_there(seen):
    assert ner_file("en", "test").find(seen) is None
    assert seen.wiki_files("de") == []


def test_inputs_add_up_without_repeats():
    both = INPUTS | Inputs(settings=["seed", "review"], values={"a": 1})
    assert (both.settings, both.values) == (["seed", "translation.beam_size", "review"], {"a": 1})
