import json
from types import SimpleNamespace

import pytest

from glotforge.catalogue import open_workspace
from glotforge.lake.store import Lake
from glotforge.tasks.readability import held_out
from glotforge.tasks.readability.corpora import MEDREADME_FILE, read_split
from glotforge.tasks.readability.held_out import FittingData
from glotforge.tasks.readability.raters import few_shot_rater
from glotforge.tasks.readability.stages.models import rater_inputs
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.datasets import readability_file
from tests.support.workspaces import configure


@pytest.fixture
def workspace(tmp_path):
    return open_workspace(create_workspace(tmp_path, "sample"))


def copy_of_a_test_sentence(workspace, source):
    return read_split(workspace, source, "test")[0].text.upper().replace(" ", " \xad").rstrip(".")


@pytest.mark.parametrize("split", ["train", "validation"])
def test_a_sentence_of_any_test_set_is_dropped_and_counted(workspace, monkeypatch, split):
    copies = [copy_of_a_test_sentence(workspace, source) for source in ("en", "ru", "medreadme")]
    rows = "".join(f"{text}\t3\n" for text in [*copies, "Rated by us.", "Nobody tests this."])
    readability_file("en", split).find(workspace).write_text("Sentence\tRating\n" + rows)
    workspace = configure(workspace.root, {"experiments.medreadme.data": ["ratings"]})
    own = [{"text": "rated by us", "rating": 2, "language": "sw", "split": "test"}]
    monkeypatch.setattr(Lake, "sorted_rows", lambda *_: own)
    data = FittingData(workspace, held_out.tested_sources(workspace))

    assert [each.text for each in data.rated("en", split)] == ["Nobody tests this."]
    data.rated("en", split)
    assert data.drops == {"en: also_in_test": 4}


def test_an_llm_is_shown_no_test_sentence(workspace, monkeypatch):
    rows = f"Sentence\tRating\n{copy_of_a_test_sentence(workspace, 'medreadme')}\t3\nAnother.\t2\n"
    readability_file("en", "train").find(workspace).write_text(rows)
    monkeypatch.setattr("glotforge.tasks.readability.raters.open_llm", lambda *_: SimpleNamespace())

    assert [each.text for each in few_shot_rater(workspace, "chat").rated_in("en")] == ["Another."]


def test_the_tagger_learns_from_neither_its_own_test_set_nor_a_raters(workspace):
    texts = [("QQ is bad .", "test"), ("qq is bad", "dev"), ("QQ is good", "train")]
    texts.append((copy_of_a_test_sentence(workspace, "medreadme"), "train"))
    records = [{"tokens": text.split(), "entities": [], "split": split} for text, split in texts]
    (workspace.data_folder / "readability/medreadme/jargon.json").write_text(json.dumps(records))
    data = FittingData(workspace, held_out.tested_sources(workspace))

    assert [each.sentence.tokens for each in data.jargon()] == [("QQ", "is", "good")]
    assert data.drops == {"medreadme: also_in_test": 2}


def test_a_rater_is_stale_when_any_test_set_changes(workspace):
    datasets = rater_inputs(workspace, "medreadme").datasets
    assert {MEDREADME_FILE, readability_file("ru", "test")} <= set(datasets)
