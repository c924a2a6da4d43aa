import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.util import result_cache
from glotforge.util.errors import InputError
from glotforge.util.result_cache import ResultCache

RESULTS = {f"key {n}": (f"text {n}", None if n % 3 else "runaway") for n in range(20)}
TEXT = st.text(st.characters(), max_size=8)


def opened(folder):
    return ResultCache(folder / "words", "words")


def as_another_process(folder):
    result_cache._index_at.cache_clear()
    return opened(folder)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.dictionaries(st.sampled_from("abcdef\n"), st.tuples(TEXT, st.none() | TEXT)), max_size=6))
def test_it_answers_as_a_dict_would(tmp_path_factory, puts):
    cache, expected = opened(tmp_path_factory.mktemp("cache")), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(result_cache, "_NEWER_ENTRIES", 4)
        for results in puts:
            cache.put(results)
            expected |= results
            assert cache.get("abcdef\nz") == expected


def test_looking_writes_nothing(tmp_path):
    assert opened(tmp_path).get(["a"]) == {}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("suffix", [".results", ".index"])
def test_a_changed_byte_costs_one_result(tmp_path, suffix):
    opened(tmp_path).put(RESULTS)
    path = opened(tmp_path).path.with_suffix(suffix)
    whole = path.read_bytes()
    for place in range(80):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x81]) + whole[place + 1 :])

        found = as_another_process(tmp_path).get(RESULTS)

        assert found.items() < RESULTS.items()
        assert len(found) == len(RESULTS) - 1


@pytest.mark.parametrize("suffix", [".results", ".index"])
def test_a_write_that_was_cut_short_costs_only_itself(tmp_path, suffix):
    cache = opened(tmp_path)
    cache.put(RESULTS)
    assert cache.get(RESULTS) == RESULTS
    path = cache.path.with_suffix(suffix)
    path.write_bytes(path.read_bytes()[:-11])

    cache.put({"new": ("text", None)})

    assert cache.get([*RESULTS, "new"]).keys() == {*RESULTS, "new"} - {"key 19"}
    cache.put({"key 19": RESULTS["key 19"]})
    assert cache.get(RESULTS) == RESULTS


def test_it_can_be_deleted_while_in_use(tmp_path, caplog):
    cache = opened(tmp_path)
    cache.put({"old": ("text", None)})
    cache.get(["old"])
    shutil.rmtree(cache.path.parent)

    cache.put(RESULTS)

    assert cache.get([*RESULTS, "old"]) == RESULTS
    assert caplog.text == ""


def test_an_earlier_versions_database_is_taken_over(tmp_path):
    with closing(sqlite3.connect(tmp_path / "words.sqlite")) as database, database:
        database.execute("CREATE TABLE words (key TEXT PRIMARY KEY, text TEXT, problem TEXT)")
        database.executemany("INSERT INTO words VALUES (?, ?, ?)", [(k, *r) for k, r in RESULTS.items()])

    assert opened(tmp_path).get(RESULTS) == RESULTS
    assert not (tmp_path / "words.sqlite").exists()


def test_a_damaged_database_is_named_and_given_up(tmp_path, caplog):
    (tmp_path / "words.sqlite").write_bytes(b"not a database" * 20)

    assert opened(tmp_path).get(RESULTS) == {}
    assert "words.sqlite was damaged" in caplog.text


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "words").touch()

    with pytest.raises(InputError, match="words cannot be used"):
        opened(tmp_path).put(RESULTS)
