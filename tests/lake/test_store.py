from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from deltalake import DeltaTable

from glotforge.catalogue import TABLES
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.released import ReleasedLake
from glotforge.lake.store import Lake
from glotforge.util.errors import TableError
from glotforge.util.hashing import digest

DE, FR = PartitionId("translations", "de"), PartitionId("translations", "fr")


def rows(language, *texts):
    shared = {"language": language, "story_id": "s", "position": 0, "translator": "t5"}
    return [{"sentence_id": text, "text": text, **shared} for text in texts]


def write(lake, partition, content):
    return lake.replace(partition, content, {"made": "here"}, BuildStatistics())


@pytest.fixture
def lake(tmp_path):
    return Lake(tmp_path / "lake", TABLES)


def test_replacing_a_partition_keeps_the_others_and_the_history(lake):
    write(lake, DE, rows("de", "eins"))
    write(lake, FR, rows("fr", "un"))
    write(lake, DE, rows("de", "zwei", "drei"))

    path = lake.folder / "translations"
    assert sorted(DeltaTable(path).to_pyarrow_dataset().to_table()["text"].to_pylist()) == [
        "drei",
        "un",
        "zwei",
    ]
    assert sorted(DeltaTable(path, version=2).to_pyarrow_dataset().to_table()["text"].to_pylist()) == [
        "eins",
        "un",
    ]
    assert DeltaTable(path).metadata().configuration["delta.enableExpiredLogCleanup"] == "false"
    assert (lake.commit(DE).version, lake.commit(FR).version) == (3, 2)
    assert lake.sorted_rows(DE) == rows("de", "drei", "zwei")


def test_an_earlier_version_has_the_commits_of_its_time(lake):
    first = write(lake, DE, rows("de", "eins"))
    view = lake.pinned()
    view.table("translations")

    write(lake, FR, rows("fr", "un"))
    write(lake, DE, rows("de", "zwei", "drei"))

    assert (view.commit(DE), view.commit(FR)) == (first, None)
    assert view.sorted_rows(DE) == rows("de", "eins")
    assert lake.table_at("translations", 1).commits == {"de": first}


def test_a_commit_keeps_drops_that_were_counted_while_the_rows_streamed(lake):
    statistics = BuildStatistics()

    def stream():
        yield from rows("de", "eins")
        statistics.drops.update(Counter(empty=2, unused=0))

    lake.replace(DE, stream(), {"setting x": 1}, statistics)

    commit = Lake(lake.folder, TABLES).commit(DE)
    assert (commit.rows, commit.drops, commit.fingerprint) == (1, {"empty": 2}, {"setting x": 1})


def test_the_content_hash_follows_the_rows_and_not_their_order(lake):
    hashes = [write(lake, DE, rows("de", *texts)).content_hash for texts in ("ab", "ba", "ac", "")]

    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3
    assert lake.sorted_rows(DE) == []


def crashing():
    yield from rows("de", *map(str, range(5000)))
    raise TableError("crashed")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rows("de", "a", "a"), "'a' appears twice"),
        (rows("fr", "a"), "belongs to another partition"),
        (rows("de", " "), "text_is_not_blank"),
        ([{"sentence_id": "a", "language": "de"}], "has no story_id"),
        (crashing(), "crashed"),
    ],
)
def test_a_failed_write_leaves_the_last_version(lake, content, cause):
    good = write(lake, DE, rows("de", "gut"))

    with pytest.raises(TableError, match=cause):
        write(lake, DE, content)

    assert lake.commit(DE) == good
    assert lake.sorted_rows(DE) == rows("de", "gut")
    assert not list(lake.folder.glob("_staging/*.parquet"))


def test_writers_that_all_create_the_table_lose_nothing(lake):
    codes = [f"l{n}" for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda c: write(Lake(lake.folder, TABLES), PartitionId("translations", c), rows(c, "x")),
                codes,
            )
        )

    assert [lake.sorted_rows(PartitionId("translations", code)) for code in codes] == [
        rows(c, "x") for c in codes
    ]


@pytest.mark.parametrize("name", ["a b é", "50% #1", "it's {new}?", "lab#2", "a:b;c&d@e*"])
def test_odd_folder_names_work(tmp_path, name):
    lake = Lake(tmp_path / name / "lake", TABLES)
    write(lake, DE, rows("de", "eins"))

    assert lake.sorted_rows(DE) == rows("de", "eins")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_lost_data_file_is_named_with_the_remedy(lake):
    write(lake, DE, rows("de", "eins"))
    next(lake.folder.glob("translations/language=de/*.parquet")).unlink()

    with pytest.raises(TableError, match=r"translations\[de\] cannot be read.* is missing.*glotforge run"):
        lake.sorted_rows(DE)


@pytest.fixture
def many_rows(monkeypatch):
    """They hardly compress, and delta-rs may start a file after every 8,192."""
    monkeypatch.setattr("glotforge.lake.writing.FILE_BYTES", 50_000)
    return rows("de", *sorted(map(digest, range(18_000))))


def test_a_large_partition_is_stored_in_small_files(lake, many_rows):
    write(lake, DE, many_rows)

    assert len(lake.source(DE)[0]) > 1
    assert lake.sorted_rows(DE) == many_rows


def test_an_id_is_compared_with_those_of_every_earlier_batch(lake, many_rows):
    with pytest.raises(TableError, match=f"{many_rows[0]['sentence_id']}' appears twice"):
        write(lake, DE, [*many_rows, many_rows[0]])


def test_a_release_takes_the_same_rows_from_a_later_write_of_several_files(lake, many_rows):
    commit = write(lake, DE, many_rows)
    released = SimpleNamespace(
        name="v1",
        tables={DE.asset: SimpleNamespace(version=commit.version)},
        partitions=[SimpleNamespace(id=DE, content_hash=commit.content_hash)],
    )
    lake.storage.delete(lake.source(DE)[0][1])
    write(lake, DE, many_rows)

    assert ReleasedLake(lake, released).sorted_rows(DE) == many_rows
