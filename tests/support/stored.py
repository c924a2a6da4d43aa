"""A workspace as glotforge 0.1.0 left it, with tiny models. Never make it again with later code.

It has the wikis de and en, the target de, and every table of that release. `answers.json` holds what
0.1.0 said of it. The Swedish sample dump is in its data folder, unused.
"""

import io
import json
import lzma
import tarfile
from functools import cache
from pathlib import Path

from glotforge.catalogue import open_workspace
from glotforge.lake.audit import content_hash, row_hash
from glotforge.lake.commits import PartitionId

ARCHIVE = Path(__file__).parents[1] / "compatibility" / "workspace-0.1.0.tar.xz"
RELEASE = ARCHIVE.with_name("release-0.1.0.tar.xz")
"""What 0.1.0's `glotforge release v1` added to it, with the hard links to its weights."""


@cache
def _unpacked(path):
    return lzma.decompress(path.read_bytes())


def stored_workspace(folder, released=False):
    for path in (ARCHIVE, RELEASE) if released else (ARCHIVE,):
        with tarfile.open(fileobj=io.BytesIO(_unpacked(path))) as archive:
            archive.extractall(folder, filter="data")
    return open_workspace(folder)


def hash_as_then(lake, partition):
    """A partition's content hash as 0.1.0 had it, which wrote false where a story's flag is unknown."""
    then = {"trainable_elsewhere": False} if partition.asset == "stories" else {}
    return content_hash(sum(row_hash(row | then) for row in lake.rows(partition)))


def answers_of(workspace):
    return json.loads((workspace.root / "answers.json").read_text())


def partition_named(name):
    asset, _, key = name.rstrip("]").partition("[")
    return PartitionId(asset, key or None)
