import bz2
import hashlib
import re
import shutil
from urllib.parse import quote

import pytest

from glotforge.config.download import DownloadSettings
from glotforge.download.catalogue import DATASETS, DatasetFile
from glotforge.download.datasets import fetch_dataset
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import ConfigError, DownloadError
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.mirror import Fault, Mirror
from tests.support.workspaces import configure, lake_of


def publish(mirror, name, contents):
    dataset = DATASETS[name]
    paths = [
        f"/{dataset.repository}/{f.revision or dataset.revision}/{quote(f.upstream)}" for f in dataset.files
    ]
    mirror.files |= dict(zip(paths, contents, strict=True))
    return paths


def stand_in(mirror, monkeypatch, name, contents):
    """Publish other bytes in a data set's place, and pin those."""
    files = [
        file.model_copy(update={"sha256": hashlib.sha256(content).hexdigest()})
        for file, content in zip(DATASETS[name].files, contents, strict=True)
    ]
    monkeypatch.setitem(DATASETS, name, DATASETS[name].model_copy(update={"files": files}))
    return publish(mirror, name, contents)


def unpacked(path):
    return bz2.decompress(path.read_bytes()) if path.suffix == ".bz2" else path.read_bytes()


def test_a_data_set_is_fetched_once_and_its_licence_shown(mirror, tmp_path, caplog, monkeypatch):
    train, *_ = stand_in(mirror, monkeypatch, "readmepp/fr", [b"train", b"val", b"test"])
    mirror.fail(train, Fault(cut_after=2))

    paths = fetch_dataset("readmepp/fr", mirror.settings(contact=None), tmp_path)
    mirror.requests.clear()

    assert paths[0] == tmp_path / "readability/readmepp/fr/readme_fr_train.xlsx"
    assert [path.read_bytes() for path in paths] == [b"train", b"val", b"test"]
    assert "non-commercial" in caplog.text
    assert fetch_dataset("readmepp/fr", mirror.settings(), tmp_path) == paths
    assert not mirror.requests


def test_a_file_that_has_changed_upstream_is_refused(mirror, tmp_path):
    publish(mirror, "ner/ro", [b"Other O\n"])

    with pytest.raises(DownloadError, match=r"ro/test\.txt did not match its sha256"):
        fetch_dataset("ner/ro", mirror.settings(), tmp_path)
    assert not list(tmp_path.rglob("test.txt*"))


def test_every_data_set_is_pinned():
    on_github = [dataset for dataset in DATASETS.values() if dataset.host == "github"]
    revisions = {file.revision or dataset.revision for dataset in on_github for file in dataset.files}
    unchecked = {name for name, dataset in DATASETS.items() if not all(f.sha256 for f in dataset.files)}

    assert all(re.fullmatch("[0-9a-f]{40}", revision) for revision in revisions)
    assert unchecked == {"cefr-sp", "europarl", "medreadme/jargon", "opus-books", "uner/en"}  # docs/dumps.md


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


def test_files_in_git_lfs_have_another_address_unless_a_mirror_is_named():
    dataset = DATASETS["ntrex"].model_copy(update={"lfs": True, "repository": "a/b", "revision": "HEAD"})
    file = DatasetFile(name="c.csv", upstream="data/C D.csv")

    assert dataset.url(file, DownloadSettings()) == (
        "https://media.githubusercontent.com/media/a/b/HEAD/data/C%20D.csv"
    )
    assert dataset.url(file, DownloadSettings(datasets_mirror="http://127.0.0.1")) == (
        "http://127.0.0.1/a/b/HEAD/data/C%20D.csv"
    )


def test_an_unknown_name_lists_the_known(mirror, tmp_path):
    with pytest.raises(ConfigError, match="ner/en, ner/de"):
        fetch_dataset("ner/xx", mirror.settings(), tmp_path)


@pytest.mark.parametrize("name", DATASETS)
def test_downloads_reproduce_the_reference_layout(mirror, tmp_path, reference_data, name):
    if not all(path.is_file() for path in DATASETS[name].paths(reference_data)):
        pytest.skip("the reference data lacks this set")
    originals = [unpacked(path) for path in DATASETS[name].paths(reference_data)]
    publish(mirror, name, originals)

    paths = fetch_dataset(name, mirror.settings(), tmp_path)

    assert [unpacked(path) for path in paths] == originals
    assert {path for path in (tmp_path / DATASETS[name].folder).rglob("*") if path.is_file()} == set(paths)
