import pytest

from glotforge.lake.commits import BuildStatistics, PartitionId
from tests.support.stored import stored_workspace


@pytest.fixture
def stored(tmp_path):
    return stored_workspace(tmp_path / "gardé 1")


@pytest.fixture
def rewrite(stored):
    """Commits a partition's rows, as `change` returns them, with the fingerprint that it had."""

    def rewrite(asset, key, change):
        lake, partition = stored.lake, PartitionId(asset, key)
        return lake.replace(
            partition,
            change(lake.sorted_rows(partition)),
            lake.commit(partition).fingerprint,
            BuildStatistics(),
        )

    return rewrite
