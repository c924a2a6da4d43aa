import pytest

from glotforge.lake.commits import Account, Address
from glotforge.lake.store import Lake
from tests.support.stored import stored_workspace


@pytest.fixture
def stored(tmp_path):
    return stored_workspace(tmp_path / "gardé 1")


@pytest.fixture
def rewrite(stored):
    """Commits a partition's rows, as `change` returns them, with the fingerprint that it had."""

    def rewrite(asset, key, change):
        lake, address = Lake.of(stored), Address(asset, key)
        return lake.replace(
            address, change(lake.sorted_rows(address)), lake.commit(address).fingerprint, Account()
        )

    return rewrite
