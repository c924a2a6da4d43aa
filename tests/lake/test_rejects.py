import pytest
from deltalake import DeltaTable

from glotforge.lake import rejects
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import TEXT, TableSpec, schema_of
from glotforge.lake.store import Lake, PinnedLake
from glotforge.util.errors import TableError

WORDS = PartitionId("words")


@pytest.fixture
def lake(tmp_path):
    return Lake(tmp_path, {"words": TableSpec(schema_of(id=TEXT))})


def write(lake, kept, dropped):
    statistics = BuildStatistics()

    def rows():
        for word in dropped:
            statistics.drops.reject("rude", word, title=word.upper(), unknown_column=1)
        yield from ({"id": word} for word in kept)

    return lake.replace(WORDS, rows(), {}, statistics)


def dropped_from(lake):
    return [(row["id"], row["reason"], row["title"]) for b in lake.rejects(WORDS) for row in b.to_pylist()]


def test_rejects_belong_to_their_version_and_change_neither_the_rows_nor_their_hash(lake, tmp_path):
    first, second = write(lake, ["a"], ["x"]), write(lake, ["a"], ["y", "z"])

    assert (first.content_hash, second.drops) == (second.content_hash, {"rude": 2})
    assert dropped_from(lake) == [("y", "rude", "Y"), ("z", "rude", "Z")]
    assert dropped_from(PinnedLake(lake, {"words": lake.table_at("words", 1)})) == [("x", "rude", "X")]
    assert DeltaTable(tmp_path / "words").to_pyarrow_dataset().to_table().to_pylist() == [{"id": "a"}]


def test_a_failed_write_leaves_the_last_rejects(lake):
    write(lake, ["a"], ["x"])

    with pytest.raises(TableError, match="appears twice"):
        write(lake, ["a", "a"], ["y"])

    assert dropped_from(lake) == [("x", "rude", "X")]


def test_many_rejects_are_written_a_file_at_a_time(lake, monkeypatch):
    monkeypatch.setattr(rejects, "BATCH_ROWS", 10)
    monkeypatch.setattr(rejects, "FILE_BYTES", 1)

    commit = write(lake, [], map(str, range(25)))

    assert len(commit.rejects) == 3
    assert [row[0] for row in dropped_from(lake)] == list(map(str, range(25)))


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"PAR1")])
def test_damaged_rejects_are_found_and_writing_again_mends_them(lake, tmp_path, harm):
    write(lake, ["a"], ["x"])
    harm(*(tmp_path / "words" / "_rejects").iterdir())

    assert "rejected rows, is missing or altered" in lake.damage(WORDS)
    with pytest.raises(TableError, match="Rebuild it"):
        dropped_from(lake)
    assert list(lake.rows(WORDS)) == [{"id": "a"}]
    write(lake, ["a"], ["x"])
    assert lake.damage(WORDS) is None
