import bz2
import shutil

import pytest

from glotforge.download.catalogue import DATASETS
from glotforge.download.datasets import fetch_dataset
from glotforge.lake.commits import PartitionId
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.mirror import Fault, Mirror
from tests.support.published import publish, stand_in
from tests.support.workspaces import configure, lake_of


def unpacked(path):
    return bz2.decompress(path.read_bytes()) if path.suffix == ".bz2" else path.read_bytes()


def test_one_corpus_that_cannot_be_downloaded_spares_the_others_and_is_tried_again(
    mirror, tmp_path, monkeypatch
):
    def csvs(name):
        return [f"original,simple\n{name} has {n} long words.,{name} has words.\n".encode() for n in range(3)]

    stand_in(mirror, monkeypatch, "multisim/teacher", csvs("Teacher"))
    *_, last = stand_in(mirror, monkeypatch, "multisim/terence", csvs("Terence"))
    mirror.fail(last, *[Fault(status=403)] * 9)
    create_workspace(tmp_path, "sample")
    download = {"data.download": True, "download": mirror.settings().model_dump(exclude_none=True)}
    corpora = {"simplification": {"corpora": ["teacher", "terence"]}, "experiments": {}}
    workspace = configure(tmp_path, download | corpora | {"wikis": ["en"], "targets": []})
    pairs = PartitionId("simplification_pairs")

    first = run(workspace, assets=[pairs.asset])

    assert [failure for failure in first.failures if "multisim/terence" in failure] == first.failures != []
    assert {row["corpus"] for row in lake_of(workspace).rows(pairs)} == {"teacher"}
    assert "HTTP 403" in " ".join(lake_of(workspace).commit(pairs).notes)

    with Mirror() as mended:
        mended.files = mirror.files
        second = run(configure(tmp_path, {"download.datasets_mirror": mended.url}), assets=[pairs.asset])

    assert second.failures == []
    assert {row["corpus"] for row in lake_of(workspace).rows(pairs)} == {"teacher", "terence"}


def test_a_stage_whose_only_data_set_cannot_be_downloaded_fails_alone(mirror, tmp_path):
    create_workspace(tmp_path, "sample")
    shutil.rmtree(tmp_path / "data/ner")
    changes = {"data.download": True, "download": mirror.settings().model_dump(exclude_none=True)}
    changes |= {"wikis": ["en"], "data.dumps.en": ["data/wikipedia/enwiki-sample.xml"]}
    workspace = configure(tmp_path, changes | {"ner.max_tagged_stories": 0})

    outcome = run(workspace, assets=["dumps", "ner_source"])

    assert outcome.built == [PartitionId("dumps", "en")]
    assert [failure.split(": ")[:2] for failure in outcome.failures] == [
        ["ner_source failed", "ner/en could not be downloaded"]
    ]


@pytest.mark.parametrize("name", DATASETS)
def test_downloads_reproduce_the_reference_layout(mirror, tmp_path, reference_data, name):
    if not all(path.is_file() for path in DATASETS[name].paths(reference_data)):
        pytest.skip("the reference data lacks this set")
    originals = [unpacked(path) for path in DATASETS[name].paths(reference_data)]
    publish(mirror, name, originals)

    paths = fetch_dataset(name, mirror.settings(), tmp_path)

    assert [unpacked(path) for path in paths] == originals
    assert {path for path in (tmp_path / DATASETS[name].folder).rglob("*") if path.is_file()} == set(paths)
