"""Puts the catalogue's data sets on a mirror."""

import hashlib
from urllib.parse import quote

from glotforge.download.catalogue import DATASETS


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
