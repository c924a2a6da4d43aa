import json
import logging
import time
import traceback

import pytest

from assets.llms import llm_models, llm_settings
from glotforge.errors import ConfigError, ModelError
from glotforge.llm.client import open_llm
from glotforge.workspace.creation import create_workspace
from tests.support.llm_server import LlmServer
from tests.support.workspaces import configure

KEY = "sk-made-up-for-this-test"


@pytest.fixture
def server():
    with LlmServer(str.upper) as running:
        yield running


@pytest.fixture
def workspace_with(server, tmp_path, monkeypatch):
    (tmp_path / "glotforge.toml").write_text('wikis = ["en"]\n')
    monkeypatch.setenv("TEST_KEY", KEY)

    def change(**keys):
        changes = {
            f"llm.models.m.{key}": value for key, value in {"key_variable": "TEST_KEY", **keys}.items()
        }
        return configure(tmp_path, server.settings("m", ["ordering"]) | changes)

    return change


def ask(workspace, *prompts, max_tokens=9):
    return open_llm(workspace, "m").complete(prompts, max_tokens=max_tokens)


@pytest.mark.parametrize("profile", ["sample", "cpu", "paper"])
def test_no_profile_has_a_language_model(profile, tmp_path):
    workspace = create_workspace(tmp_path / "w", profile)
    assert workspace.settings.llm.models == {}
    with pytest.raises(ModelError, match=r"Add an \[llm.models.NAME\] table"):
        open_llm(workspace, "m")


def test_answers_come_in_order_and_each_prompt_is_sent_once(server, workspace_with, monkeypatch):
    assert ask(workspace_with(), "b", "ä", "b") == ["B", "Ä", "B"]
    monkeypatch.delenv("TEST_KEY")
    assert ask(workspace_with(concurrency=1), "ä", "b") == ["Ä", "B"]
    assert sorted(server.prompts) == ["b", "ä"]
    assert server.requests[0]["headers"]["Authorization"] == f"Bearer {KEY}"


def test_other_models_and_decoding_settings_share_no_answers(server, workspace_with):
    ask(workspace_with(), "a")
    ask(workspace_with(), "a", max_tokens=10)
    ask(workspace_with(model="other"), "a")
    ask(workspace_with(temperature=1, max_tokens_field="max_completion_tokens", extra_tokens=100), "a")
    assert len(server.prompts) == 4
    assert server.requests[-1]["body"] == {
        "model": "m-model",
        "messages": [{"role": "user", "content": "a"}],
        "temperature": 1,
        "max_completion_tokens": 109,
    }


def test_passing_failures_are_retried_after_the_wait_that_the_server_asks_for(server, workspace_with):
    server.faults = [(503, {}, b""), (200, {"Content-Length": 99}, b"cut"), (429, {"Retry-After": 1}, b"")]
    assert ask(workspace_with(), "a") == ["A"]
    assert server.requests[3]["time"] - server.requests[2]["time"] >= 1


def test_requests_keep_to_the_rate(server, workspace_with):
    start = time.monotonic()
    ask(workspace_with(requests_per_minute=600), *"abcde")
    assert server.requests[-1]["time"] - start >= 0.4


def test_a_failed_run_stops_asking_and_keeps_what_it_got(server, workspace_with):
    workspace = workspace_with(concurrency=1, attempts=2)
    server.faults = [None, (500, {}, b""), (500, {}, b"")]
    with pytest.raises(ModelError, match=r"failed 2 times in a row \(HTTP 500\)"):
        ask(workspace, *"abcd")
    assert len(server.requests) == 3
    assert ask(workspace, *"abcd") == list("ABCD")
    assert server.prompts == list("abcd")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((401, {}, f"bad key {KEY}".encode()), "refused the key"),
        ((400, {}, json.dumps({"error": {"message": f"no\n{KEY}"}}).encode()), r"HTTP 400 no \[key\]"),
        ((307, {"Location": "/elsewhere"}, b""), "HTTP 307"),
        ((200, {}, b"<html>"), "did not answer with a chat completion"),
        ((200, {}, b"[" * 100_000), "did not answer with a chat completion"),
        ((200, {}, b" " * (9 << 20)), "sent over 8 MiB"),
        ((429, {"Retry-After": 86_400}, b""), "wait 1,440 minutes"),
    ],
    ids=range(7),
)
def test_lasting_failures_get_one_line_without_the_key(server, workspace_with, fault, cause):
    server.faults = [fault]
    with pytest.raises(ModelError, match=cause) as raised:
        ask(workspace_with(), "a")
    assert len(server.requests) == 1
    assert "\n" not in str(raised.value)
    assert KEY not in "".join(traceback.format_exception(raised.value))


def test_the_key_is_neither_stored_nor_logged(server, workspace_with, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    server.reply = lambda _: f"you sent {KEY}"
    assert ask(workspace_with(), "a") == ["you sent [key]"]
    assert KEY not in caplog.text
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize(("value", "cause"), [("", "is not set"), ("two\nlines", "holds characters")])
def test_an_unusable_key_is_named_by_its_variable(workspace_with, monkeypatch, value, cause):
    monkeypatch.setenv("TEST_KEY", value)
    with pytest.raises(ModelError, match=f"TEST_KEY {cause}"):
        ask(workspace_with(), "a")


def test_a_refusal_is_an_empty_answer(server, workspace_with):
    server.reply = {"a": None, "b": "x\ud83d"}.get
    assert ask(workspace_with(), "a", "b") == ["", "x?"]


@pytest.mark.parametrize(
    "keys",
    [
        {"key_variable": KEY},
        {"api_key": KEY},
        {"url": f"http://me:{KEY}@127.0.0.1"},
        {"url": f"http://127.0.0.1?k={KEY}"},
    ],
)
def test_a_key_in_the_settings_is_refused_and_not_repeated(workspace_with, keys):
    with pytest.raises(ConfigError, match=r"llm\.models\.m\.") as raised:
        workspace_with(**keys)
    assert KEY not in str(raised.value)


def test_a_damaged_cache_is_set_aside(workspace_with, caplog):
    workspace = workspace_with()
    ask(workspace, "a")
    (workspace.cache_folder / "llm.sqlite").write_bytes(b"not a database" * 99)
    assert ask(workspace, "a") == ["A"]
    assert "was damaged" in caplog.text


def test_recipes_hold_only_what_changes_answers(workspace_with):
    before = llm_settings(workspace_with(), "ordering")
    assert llm_settings(workspace_with(concurrency=1, key_variable="OTHER"), "ordering") == before
    workspace = workspace_with(model="other")
    assert llm_settings(workspace, "ordering") != before
    workspace = configure(workspace.root, {"llm.models.small": {"model": "a/b", "tasks": ["ner"]}})
    assert (llm_models(workspace, "ner"), llm_models(workspace, "ordering")) == (["a/b"], [])
