import json
import re
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import pytest

from tests.support.annotation import connected, started, submission, submit
from tests.support.workspaces import glotforge


def test_ratings_survive_a_killed_server_and_the_command_shows_agreement(sentences_file, tmp_path):
    command = ["annotate", sentences_file, "-l", "en", "--batch-size", "3", "-w", tmp_path]

    with started(*command) as (_, client):
        submit(client, "Ann Lee", ["1", "3+", "5"])
    with started(*command) as (process, client):
        assert client.post("/api/batch", json={"rater": " ann  LEE"}).json()["number"] == 2
        submit(client, "Bo", ["1", "3-", "5"])
        with connected(re.search(r"http://\S+", process.stderr.readline())[0]) as organiser:
            raters = organiser.post("/api/overview", json={}).json()["raters"]
        assert [rater["name"] for rater in raters] == ["ann lee", "bo"]
        process.send_signal(signal.SIGINT)
        # Observed disagreement 2 × 0.6² / 6 = 0.12; expected 2 × 16.18 / 5 = 6.472.
        assert "α is 0.981 on 3 sentences" in process.stderr.read()
        assert process.wait() == 0

    assert glotforge(*command, "--export", tmp_path / "out.jsonl").returncode == 0
    cat, markup, arabic = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [row["rating"] for row in (cat, markup, arabic)] == [5, 1, 3]
    assert (arabic["language"], arabic["raters"]) == ("ar", 2)
    assert arabic["judgements"] == [
        {"rater": "ann lee", "rating": 3.3, "rank": 2},
        {"rater": "bo", "rating": 2.7, "rank": 2},
    ]


def test_two_commands_that_share_a_new_store_and_are_killed_at_work_lose_nothing(sentences_file, store):
    command = ["annotate", sentences_file, "-l", "en", "--batch-size", "3", "-w", store.root]

    def work(name):
        saved = set()
        with started(*command) as (process, client), suppress(httpx.TransportError):
            both_serve.wait(120)
            for number in count():
                if number == 10:
                    threading.Timer(0.02, process.kill).start()
                submit(client, f"{name} {number}", ["1", "2", "3"])
                saved.add(f"{name} {number}")
        return saved

    both_serve = threading.Barrier(2)
    with ThreadPoolExecutor(2) as pool:
        saved = set().union(*pool.map(work, "ab"))

    first, second, third = map(set, store.judgements().values())
    assert len(saved) >= 20 and saved <= first == second == third


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
def test_a_full_disk_loses_no_saved_rating_and_the_batch_can_be_sent_again(sentences_file, store):
    command = ["annotate", sentences_file, "-l", "en", "--batch-size", "3", "-w", store.root]
    with started(*command) as (process, client):
        submit(client, "Ann", ["1", "2", "3"])
        before, sent = store.judgements(), submission(client, "Bo", ["4", "5", "6"])
        for room in (0, 8192):  # No room for the journal, and some room.
            limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
            answer = client.post("/api/submit", json=sent)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
            assert answer.status_code == 503 and "free space" in answer.json()["error"]
            assert store.judgements() == before
        client.post("/api/submit", json=sent).raise_for_status()
    assert [row["raters"] for row in store.rows()] == [2, 2, 2]
