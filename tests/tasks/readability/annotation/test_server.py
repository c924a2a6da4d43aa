import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from glotforge.tasks.readability.annotation import guard
from glotforge.tasks.readability.annotation.server import listen
from glotforge.util.errors import ConfigError, InputError
from tests.support.annotation import connected, submission, submit


def test_without_the_printed_token_nothing_of_the_study_is_served_or_saved(serving, store):
    with serving() as (address, _), connected(address) as client:
        good, token = submission(client, "Ann", ["1", "2", "3"]), client.headers.pop("X-Glotforge-Token")
        answers = [client.get(path) for path in ("/", "/?token=", "/?token=é", "/api/token", "/page.js")]
        answers += [client.post("/api/batch", json={"rater": "Ann"}), client.post("/api/submit", json=good)]

    assert [answer.status_code for answer in answers] == [403, 403, 403, 404, 200, 403, 403]
    assert not any(token in answer.text or "The cat" in answer.text for answer in answers)
    assert not store.judgements()


@pytest.mark.parametrize(("folder_mode", "forbidden"), [(0o700, 0o077), (0o711, 0o077), (0o750, 0o027)])
def test_the_store_is_no_more_open_than_its_workspace(store, folder_mode, forbidden):
    store.root.chmod(folder_mode)
    store.prepare([])
    assert not store.path.stat().st_mode & forbidden


def test_raters_on_two_servers_at_once_lose_nothing_and_the_latest_rating_counts(serving, store):
    def work(number):
        with connected(addresses[number % 2]) as client:
            submit(client, f"rater {number}", ["1", "1", "1"])
            submit(client, f"rater {number}", ["2", "2"], 2)
            return submit(client, f"rater {number}", ["2", "2", "2"])["number"]

    with serving() as (first, _), serving() as (second, _), ThreadPoolExecutor(8) as pool:
        addresses = [first, second]
        assert list(pool.map(work, range(8))) == [None] * 8
    assert [(row["rating"], row["raters"]) for row in store.rows()] == [(2, 8)] * 5


def test_requests_that_the_page_would_not_make_save_nothing(serving, store):
    with serving() as (address, _), connected(address) as client:
        good = submission(client, "Ann", ["1", "2", "3"])
        first, *others = good["ratings"]

        def status(changes=None, headers=None, content=None):
            content = content or json.dumps(good | (changes or {}))
            headers = {"Content-Type": "application/json", **(headers or {})}
            return client.post("/api/submit", content=content, headers=headers).status_code

        for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
            assert status(headers={"Origin": origin}) == 403
        assert status(headers={"Host": "other.example", "Origin": "http://other.example"}) == 403
        assert client.get(address, headers={"Host": "localhost.other.example"}).status_code == 403
        assert status(headers={"X-Glotforge-Token": "guess"}) == 403
        assert status(headers={"Content-Type": "text/plain"}) == 415
        assert status({"rater": "x" * 20_000}) == 413
        assert status(content="[" * 10_000) == 400
        for rater in ("", " \u200b", "x" * 65, "a\0", "\ud800", None):
            assert status({"rater": rater}) == 400
        for label in ("6+", "1-", "7", "", 3):
            assert status({"ratings": [[first[0], label], *others]}) == 400
        for ratings in (others, [first, first, first], [first, first, *others]):
            assert status({"ratings": ratings}) == 409
        assert [status({"number": number}) for number in (0, 2, 3)] == [404, 409, 404]
        assert not store.judgements()
        assert status(headers={"Origin": address.partition("/?")[0]}) == 200
        assert "frame-ancestors 'none'" in client.get(address).headers["Content-Security-Policy"]


def test_a_save_that_was_not_seen_is_not_replaced_but_a_submission_may_be_repeated(serving, store):
    with serving() as (address, _), connected(address) as client:
        first, second = (submission(client, "Ann", [label] * 3) for label in "25")
        statuses = [client.post("/api/submit", json=sent).status_code for sent in (first, second, first)]
    assert statuses == [200, 409, 200]
    assert [row["rating"] for row in store.rows()] == [2, 2, 2]


def test_a_flood_of_posts_is_slowed(serving, monkeypatch):
    monkeypatch.setattr(guard, "MAX_POSTS_A_MINUTE", 2)
    with serving() as (address, _), connected(address) as client:
        assert [client.post("/api/batch", json={"rater": "a"}).status_code for _ in range(3)] == [
            200,
            200,
            429,
        ]


def test_a_busy_port_is_named():
    with listen(0) as taken, pytest.raises(ConfigError, match="Choose another with --port"):
        listen(taken.getsockname()[1])


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 3", "format 3.*Upgrade"),
        ("PRAGMA application_id = 1", "another program"),
        (None, "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_and_left_alone(store, statement, message):
    store.prepare([])
    if statement:
        with closing(sqlite3.connect(store.path)) as database:
            database.execute(statement)
    else:
        store.path.write_bytes(b"not a database" * 100)
    before = store.path.read_bytes()
    for use in (lambda: store.prepare([]), store.judgements):
        with pytest.raises(InputError, match=message):
            use()
    assert store.path.read_bytes() == before
