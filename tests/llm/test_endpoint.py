import json
import logging
import time
import traceback
from collections import Counter
from types import SimpleNamespace

import pytest

from glotforge.build.experiments import llm_inputs
from glotforge.build.freshness import fingerprint_of
from glotforge.catalogue import STAGES, open_workspace
from glotforge.download.retries import Retrier
from glotforge.tasks.ner.llm import tag_with_llm
from glotforge.tasks.readability.few_shot import FewShotRater
from glotforge.util.errors import ConfigError, ModelError
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import open_llm
from tests.support.llm_server import KEY, choice, refusal
from tests.support.workspaces import configure


def ask(workspace, *prompts, max_tokens=9):
    return open_llm(workspace, "m").complete(prompts, max_tokens=max_tokens)


@pytest.mark.parametrize("profile", ["sample", "cpu", "paper"])
def test_no_profile_has_a_language_model(profile, tmp_path):
    workspace = open_workspace(create_workspace(tmp_path / "w", profile))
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
        (refusal("insufficient_quota", status=429), "no credit left"),
        (refusal("model_not_found", "It was retired.", 404), "HTTP 404 It was retired"),
    ],
    ids=range(9),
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


def test_a_refusal_is_no_answer(server, workspace_with):
    server.reply = {"a": None, "b": "x\ud83d"}.get
    assert ask(workspace_with(), "a", "b") == [None, "x?"]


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


@pytest.mark.parametrize("variable", ["TEST_KEY", None])
def test_nothing_from_the_openai_variables_reaches_another_server(server, tmp_path, monkeypatch, variable):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: private\nHost: private")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/private")
    monkeypatch.setenv("TEST_KEY", KEY)
    (tmp_path / "glotforge.toml").write_text('wikis = ["en"]\n')
    named = {"llm.models.m.key_variable": variable} if variable else {}
    assert ask(configure(tmp_path, server.settings("m", ["ner"]) | named), "a") == ["A"]
    assert "private" not in str(server.requests)
    assert server.requests[0]["headers"].get("Authorization") == (variable and f"Bearer {KEY}")


def test_the_backoff_is_the_configured_one(server, workspace_with, monkeypatch):
    waits = []
    monkeypatch.setattr(Retrier, "_sleep", lambda _, seconds: seconds > 0.1 and waits.append(seconds))
    server.faults = [(529, {}, b""), (425, {}, b"")]
    assert ask(workspace_with(backoff_seconds=7), "a") == ["A"]
    assert waits == [7, 14]


@pytest.mark.parametrize(
    "reply",
    [
        "<think>Could be 1, or 2.</think> 4",
        choice("4", reasoning_content="Could be 1."),
        choice("4", reasoning="Could be 1."),
        choice([{"type": "thinking", "thinking": "Could be 1."}, {"type": "text", "text": "4"}]),
    ],
)
def test_reasoning_is_not_read_as_a_rating(server, workspace_with, reply):
    server.reply = lambda _: reply
    examples = [SimpleNamespace(text=f"{n}.", rating=n) for n in range(1, 6)]
    assert FewShotRater(open_llm(workspace_with(), "m"), lambda _: examples, 1).rate(["Hi."], "en") == [4]


def test_a_reasoning_model_works_with_the_default_settings(server, workspace_with, caplog):
    def reply(prompt):
        body = server.requests[-1]["body"]
        if "max_tokens" in body:
            return refusal("unsupported_parameter", "'max_tokens' is not supported with this model.")
        if "temperature" in body:
            return refusal("unsupported_value", "'temperature' does not support 0 with this model.")
        return prompt.upper() if body["max_completion_tokens"] > 3000 else choice("", "length")

    server.reply = reply
    assert ask(workspace_with(), *"abcdef") == list("ABCDEF")
    assert caplog.text.count("refuses temperature 0") == 1
    server.requests.clear()
    assert (ask(workspace_with(), "a"), server.requests) == (["A"], [])
    with pytest.raises(ModelError, match="temperature"):
        ask(workspace_with(temperature=0.5), "a")


def test_the_switches_for_reasoning_are_sent_and_share_no_answers(server, workspace_with):
    ask(workspace_with(), "a")
    ask(workspace_with(reasoning_effort="none"), "a")
    ask(workspace_with(chat_template_kwargs={"enable_thinking": False}), "a")
    _, second, third = (request["body"] for request in server.requests)
    assert (second["reasoning_effort"], third["chat_template_kwargs"]) == ("none", {"enable_thinking": False})


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (choice("Could be 1, or", "length"), "cut_off"),
        (choice(None, "length", reasoning_content="Could be 1"), "cut_off"),
        ("<think>Could be 1", "cut_off"),
        (refusal(None, "Could not finish, as max_tokens or model output limit was reached."), "cut_off"),
        (refusal("content_filter", "The response was filtered."), "content_filter"),
        (choice("He took the", "content_filter"), "content_filter"),
        (refusal("context_length_exceeded"), "prompt_too_long"),
        (refusal(400, "This model's maximum context length is 512 tokens."), "prompt_too_long"),
        ((413, {}, b""), "prompt_too_long"),
    ],
)
def test_a_prompt_with_no_answer_is_null_counted_and_not_stored(server, workspace_with, reply, problem):
    server.reply, drops = {"a": "A", "b": reply, "c": "C"}.get, Counter()
    llm = open_llm(workspace_with(concurrency=1), "m", drops)
    assert llm.ask([*"abc"], max_tokens=9) == [("A", None), (None, problem), ("C", None)]
    assert drops == {f"m: {problem}": 1}
    server.reply = str.upper
    assert ask(workspace_with(), "b") == ["B"]


def recorded(workspace):
    stage = STAGES["llm_answers"]
    return fingerprint_of(stage, stage.inputs(workspace, ""), workspace, workspace.lake)


def test_free_form_settings_are_neither_recorded_nor_repeated(server, workspace_with):
    workspace = workspace_with(chat_template_kwargs={"token": "a-private-value"})
    assert "private" not in f"{recorded(workspace)} {workspace.settings.llm!r}"
    server.faults = [refusal(None, "Unknown token a-private-value")]
    with pytest.raises(ModelError, match=r"Unknown token \[hidden\]"):
        ask(workspace, "a")


def test_a_limit_that_the_server_cannot_give_leaves_the_reply_cut_off(server, workspace_with):
    server.faults = [None, *[refusal(None, "max_tokens is too large. This model supports at most 512.")] * 9]
    server.reply = lambda _: choice("It is", "length")
    assert open_llm(workspace_with(), "m").ask(["a"], max_tokens=9) == [(None, "cut_off")]
    assert all("max_tokens" in request["body"] for request in server.requests)


def test_entities_say_why_there_was_no_answer(server, workspace_with):
    server.reply = lambda prompt: refusal("content_filter") if "kills" in prompt else "<think>[</think>[]"
    workspace = workspace_with()
    tagged = tag_with_llm(
        open_llm(workspace, "m"), [["Ann", "kills"], ["Rain"], []], workspace.language("en")
    )
    assert [found.problem for found in tagged] == ["content_filter", None, None]


def test_fingerprints_hold_only_what_changes_answers(workspace_with):
    before = recorded(workspace_with())
    assert recorded(workspace_with(concurrency=1, key_variable="OTHER")) == before
    workspace = workspace_with(model="other")
    assert recorded(workspace) != before
    workspace = configure(workspace.root, {"llm.models.small": {"model": "a/b", "tasks": ["ner"]}})
    assert (llm_inputs(workspace, "ner").models, llm_inputs(workspace, "ordering").models) == (["a/b"], [])
