import re

import pytest

from glotforge.config.download import DownloadSettings
from glotforge.download.catalogue import DATASETS, DatasetFile
from glotforge.download.datasets import fetch_dataset
from glotforge.util.errors import ConfigError, DownloadError
from tests.support.mirror import Fault
from tests.support.published import publish, stand_in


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
    # docs/how-to/dumps.md lists them.
    assert unchecked == {"cefr-sp", "europarl", "medreadme/jargon", "opus-books", "uner/en"}


def test_files_in_git_lfs_have_another_host_unless_a_mirror_is_named():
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
