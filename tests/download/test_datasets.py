import bz2
from urllib.parse import quote

import pytest

from glotforge.download.catalogue import DATASETS, DatasetFile
from glotforge.download.datasets import fetch_dataset
from glotforge.download.settings import DownloadSettings
from glotforge.errors import ConfigError, DownloadError
from tests.support.mirror import Fault


def publish(mirror, name, contents):
    dataset = DATASETS[name]
    paths = [f"/{dataset.repository}/{dataset.revision}/{quote(file.upstream)}" for file in dataset.files]
    mirror.files |= dict(zip(paths, contents, strict=True))
    return paths


def unpacked(path):
    return bz2.decompress(path.read_bytes()) if path.suffix == ".bz2" else path.read_bytes()


def test_a_data_set_is_fetched_once_and_its_licence_shown(mirror, tmp_path, caplog):
    train, *_ = publish(mirror, "readmepp/fr", [b"train", b"val", b"test"])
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


def test_files_in_git_lfs_have_another_address_unless_a_mirror_is_named():
    dataset = DATASETS["ntrex"].model_copy(update={"lfs": True, "repository": "a/b"})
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
    if not (reference_data / DATASETS[name].folder).is_dir():
        pytest.skip("the reference data lacks this set")
    originals = [unpacked(path) for path in DATASETS[name].paths(reference_data)]
    publish(mirror, name, originals)

    paths = fetch_dataset(name, mirror.settings(), tmp_path)

    assert [unpacked(path) for path in paths] == originals
    assert {path for path in (tmp_path / DATASETS[name].folder).rglob("*") if path.is_file()} == set(paths)
