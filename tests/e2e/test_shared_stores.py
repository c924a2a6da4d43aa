"""All that two partitions can touch at once, touched by real processes at once."""

import json
import logging
import multiprocessing
import sqlite3
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest
from deltalake import DeltaTable

from glotforge.catalogue import TABLES
from glotforge.config.llm import LlmModel
from glotforge.download.catalogue import DATASETS
from glotforge.download.datasets import fetch_dataset
from glotforge.lake import store as lake_store
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.store import Lake
from glotforge.llm.client import Llm
from glotforge.llm.store import AnswerStore
from glotforge.models.hub import Hub
from glotforge.models.pins import Pins
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.checksums import Checksums
from glotforge.util.folders import replacing_folder
from glotforge.util.result_cache import ResultCache
from tests.support.hub_server import HubServer
from tests.support.llm_server import LlmServer
from tests.support.mirror import Mirror

WORKERS = 3
COMMITS = 8
_barrier = None


def _keep(barrier):
    global _barrier
    _barrier = barrier


def _released_together(function, *arguments):
    warnings, handler = [], logging.Handler(logging.WARNING)
    handler.emit = lambda record: warnings.append(record.getMessage())
    logging.getLogger("glotforge").handlers = [handler]
    _barrier.wait(120)
    return function(*arguments), [line for line in warnings if not line.startswith(("Waiting", "Download"))]


@pytest.fixture(scope="module")
def at_once():
    """Calls `function(number, *arguments)` in each process. None may warn of anything."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(WORKERS, context, _keep, [context.Barrier(WORKERS)]) as pool:

        def run(function, *arguments):
            jobs = [pool.submit(_released_together, function, n, *arguments) for n in range(WORKERS)]
            results, warnings = zip(*(job.result() for job in jobs), strict=True)
            assert not any(warnings), warnings
            return list(results)

        yield run


def results_of(number, batch):
    return {f"{number} {batch} {n}": (f"{n} " * 300, None) for n in range(20)}


def use_cache(number, path):
    cache = ResultCache(path, "words")
    for batch in range(40):
        cache.put(results_of(number, batch))
        own, other = results_of(number, batch), results_of((number + 1) % WORKERS, batch)
        assert own.items() <= cache.get([*own, *other, "old"]).items() <= (own | other | OLD).items()
    return cache.get(["old"])


OLD = {"old": ("kept", None)}


def test_a_cache_keeps_what_every_process_adds(at_once, tmp_path):
    with closing(sqlite3.connect(tmp_path / "words.sqlite")) as database, database:
        database.execute("CREATE TABLE words AS SELECT 'old' AS key, 'kept' AS text, NULL AS problem")

    assert at_once(use_cache, tmp_path / "words") == [OLD] * WORKERS

    added = {k: r for n in range(WORKERS) for batch in range(40) for k, r in results_of(n, batch).items()}
    assert ResultCache(tmp_path / "words", "words").get(added) == added
    assert len(list(tmp_path.rglob("*.*"))) <= 3


def sentences(language, text):
    shared = {"language": language, "story_id": "s", "translator": "t5"}
    return [{"sentence_id": str(n), "position": n, "text": text} | shared for n in range(3)]


def write_or_read(number, folder):
    lake, partitions = Lake(folder, TABLES), [PartitionId("translations", code) for code in ("de", "fr")]
    if number < len(partitions):
        for version in range(COMMITS):
            rows = sentences(partitions[number].key, str(version))
            lake.replace(partitions[number], rows, {"version": version}, BuildStatistics())
        return
    seen = dict.fromkeys(partitions, -1)
    for _ in range(100_000):
        view = Lake(folder, TABLES).pinned()
        for partition in filter(view.commit, partitions):
            version = view.commit(partition).fingerprint["version"]
            assert view.sorted_rows(partition) == sentences(partition.key, str(version))
            assert version >= seen[partition]
            seen[partition] = version
        if set(seen.values()) == {COMMITS - 1}:
            return
    raise AssertionError(f"The reader got no further than {seen}.")


def test_two_writers_make_one_table_while_a_third_reads_it(at_once, tmp_path):
    at_once(write_or_read, tmp_path)

    table = DeltaTable(tmp_path / "translations")
    assert table.version() == 2 * COMMITS
    assert table.to_pyarrow_dataset().to_table()["text"].to_pylist() == [str(COMMITS - 1)] * 6


@pytest.mark.parametrize(
    "overtaken",
    [
        lambda path: "_delta_log" in path and "00002" not in path,  # A later entry came in ahead of it.
        lambda path: path.endswith(f"_delta_log/{0:020}.json"),  # Data came after the log was listed.
        lambda path: "_log_copies" in path or "00003" not in path,  # NFS showed the copy first.
    ],
)
def test_a_listing_that_commits_overtook_is_not_taken_for_damage(tmp_path, monkeypatch, caplog, overtaken):
    partition, real = PartitionId("translations", "de"), lake_store.list_log
    for text in "abc":
        Lake(tmp_path, TABLES).replace(partition, sentences("de", text), {}, BuildStatistics())

    def first_listing(*arguments):
        monkeypatch.setattr(lake_store, "list_log", real)
        return [file for file in real(*arguments) if overtaken(file.path)]

    monkeypatch.setattr(lake_store, "list_log", first_listing)

    assert Lake(tmp_path, TABLES).commit(partition).version == 3
    assert caplog.text == ""


def fetch_model(number, folder, url):
    from huggingface_hub import constants

    constants.HF_HUB_CACHE, constants.HF_HUB_OFFLINE = str(folder / "hub"), False
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HUGGINGFACE_CO_URL_TEMPLATE = url + "/{repo_id}/resolve/{revision}/{filename}"
    hub = Hub(folder, Checksums(folder / "sums"), Pins(folder / "pins.json"))
    shared = hub.fetch("lab/shared", weights=number > 0)
    names = {path.name for path in shared.folder.iterdir()}
    hub.fetch(f"lab/own-{number}")
    return names


def test_models_are_whole_for_each_process_and_every_pin_is_kept(at_once, tmp_path):
    tokenizer = {"config.json", "vocab.txt", "tokenizer_config.json", "added_tokens.json"}
    with HubServer() as server:
        server.push("a" * 40, {name: name.encode() for name in (*tokenizer, "model.safetensors")})
        first, *others = at_once(fetch_model, tmp_path, server.url)

    assert first >= tokenizer
    assert others == [{*tokenizer, "model.safetensors"}] * 2
    names = ["lab/shared", "lab/own-0", "lab/own-1", "lab/own-2"]
    assert json.loads((tmp_path / "pins.json").read_text()) == dict.fromkeys(names, "a" * 40)


def fetch_data(_number, name, settings, folder):
    return [path.stat().st_size > 0 for path in fetch_dataset(name, settings, folder)]


def test_a_data_set_is_downloaded_once(at_once, tmp_path):
    name, dataset = next((n, d) for n, d in DATASETS.items() if not any(file.sha256 for file in d.files))
    with Mirror() as mirror:
        settings = mirror.settings(datasets_mirror=mirror.url, opus_mirror=mirror.url)
        paths = [dataset.url(file, settings).removeprefix(mirror.url) for file in dataset.files]
        mirror.files |= dict.fromkeys(paths, b"text")

        assert all(map(all, at_once(fetch_data, name, settings, tmp_path)))
        assert [len(mirror.gets(path)) for path in paths] == [1] * len(paths)


def ask(number, folder, url):
    from glotforge.llm.endpoint import Endpoint

    settings = LlmModel(url=url, model="m", tasks=["ordering"], requests_per_minute=600)
    llm = Llm("m", Endpoint("m", settings), "m", 0, AnswerStore(folder, folder / "none"), Counter())
    _barrier.wait(120)
    return llm.complete(["shared", f"a{number}", f"b{number}"], max_tokens=4)


def test_no_answer_is_paid_for_twice_and_a_server_has_one_process_at_a_time(at_once, tmp_path):
    with LlmServer(str.upper) as server:
        answers = at_once(ask, tmp_path, server.url)

    assert answers == [["SHARED", f"A{n}", f"B{n}"] for n in range(WORKERS)]
    assert sorted(server.prompts) == ["a0", "a1", "a2", "b0", "b1", "b2", "shared"]
    askers = [prompt[1] for prompt in server.prompts if prompt != "shared"]
    assert sum(one != other for one, other in pairwise(askers)) == WORKERS - 1
    assert len(AnswerStore(tmp_path, tmp_path / "none").replies) == 7


def replace_folder(number, target):
    for _ in range(10):
        with replacing_folder(target) as draft:
            for name in "abc":
                (draft / name).write_text(str(number))
            assert [path.read_text() for path in draft.iterdir()] == [str(number)] * 3


def test_a_folder_is_one_writers_whole(at_once, tmp_path):
    at_once(replace_folder, tmp_path / "model")

    assert list(tmp_path.iterdir()) == [tmp_path / "model"]
    assert len({(tmp_path / "model" / name).read_text() for name in "abc"}) == 1


def test_a_memo_that_is_being_written_is_not_believed(tmp_path):
    checksums = Checksums(tmp_path)
    checksums.remembered("it", lambda: "a" * 64)
    next(tmp_path.iterdir()).write_bytes(bytes(64))

    assert checksums.remembered("it", lambda: "a" * 64) == "a" * 64


def read_listings(_number, folder):
    with RatingStore(folder).snapshot() as store:
        return [listing.file.name for listing in store.listings()]


def test_workers_read_the_ratings_as_last_saved_and_leave_a_write_in_progress_alone(at_once, tmp_path):
    store = RatingStore(tmp_path)
    store.prepare([], tmp_path / "first.txt")
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute("PRAGMA cache_size = 1")  # So that it writes to the file before it commits.
        rows = [(b"later.txt", "{}" + " " * 4000)] * 50
        database.executemany("INSERT INTO listings (file, languages) VALUES (?, ?)", rows)

        assert at_once(read_listings, tmp_path) == [["first.txt"]] * WORKERS

    assert len(store.listings()) == 51
