import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from glotforge.llm.store import migrate_old_answers
from glotforge.util.errors import InputError
from glotforge.workspace.model_cache import open_llm
from tests.support.llm_server import refusal


def ask(workspace, *prompts, max_tokens=16):
    return open_llm(workspace, "m").complete(prompts, max_tokens=max_tokens)


def write_old_cache(workspace, url, answers, max_tokens=16):
    """The file and the keys of commit 2388c43."""
    identity = {"model": "m-model", "url": url, "temperature": 0}
    identity |= {"max_tokens_field": "max_tokens", "extra_tokens": 0}
    workspace.cache_folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(workspace.cache_folder / "llm.sqlite")) as database, database:
        database.execute("CREATE TABLE answers (key TEXT PRIMARY KEY, text TEXT, problem TEXT)")
        for prompt, text in answers.items():
            key = hashlib.sha256(json.dumps([identity, max_tokens, prompt], sort_keys=True).encode())
            database.execute("INSERT INTO answers VALUES (?, ?, NULL)", (key.hexdigest(), text))


@pytest.mark.parametrize(
    ("old", "max_tokens", "answer"),
    [
        ("4", 16, "4"),
        ("I would rate it 4", 16, "I would rate it 4"),
        ("<think>Could be 1, or 2.</think> 4", 16, "4"),
        ("the cat sat on the mat", 256, "the cat sat on the mat"),
        ("The king rides north.\n" * 12, 256, ("The king rides north.\n" * 12).strip()),
        ("", 16, "A"),
        ("<think>Could be 1, or", 16, "A"),
        ("Considering 1 subordinate construction, alongside specialised", 16, "A"),
        ("Okay, so it could be 1, or it could be 2.", 16, "A"),
        ("彼らは町を出て、それから長い道", 16, "A"),
    ],
    ids=range(10),
)
def test_old_answers_are_taken_over_and_only_those_cut_off_are_asked_again(
    server, workspace_with, old, max_tokens, answer
):
    workspace = workspace_with()
    write_old_cache(workspace, server.url, {"a": old}, max_tokens)
    open_llm(workspace, "m")
    shutil.rmtree(workspace.cache_folder)
    assert [ask(workspace, "a", max_tokens=max_tokens) for _ in range(2)] == [[answer]] * 2
    assert server.prompts == (["a"] if answer == "A" else [])


def test_the_cache_can_be_deleted_once_its_answers_are_migrated(server, workspace_with):
    workspace = workspace_with()
    migrate_old_answers(workspace.root, workspace.cache_folder)
    assert not (workspace.root / "answers").exists()
    write_old_cache(workspace, server.url, {"a": "4"})
    migrate_old_answers(workspace.root, workspace.cache_folder)
    shutil.rmtree(workspace.cache_folder)
    assert (ask(workspace, "a"), server.prompts) == (["4"], [])


def test_the_old_answers_of_a_retired_model_can_still_be_scored(server, workspace_with, caplog):
    workspace = workspace_with()
    write_old_cache(workspace, server.url, {"a": "4", "b": "<think>1"})
    server.reply = lambda _: refusal("model_not_found", status=404)
    assert open_llm(workspace, "m").ask(["a", "b"], max_tokens=16) == [("4", None), (None, "cut_off")]
    assert "could not be asked again" in caplog.text


def test_a_damaged_old_cache_is_left_as_it_is_and_nothing_is_paid_for(server, workspace_with):
    workspace = workspace_with()
    write_old_cache(workspace, server.url, {"a": "4"})
    path = workspace.cache_folder / "llm.sqlite"
    path.write_bytes(damaged := b"x" + path.read_bytes()[1:])
    with pytest.raises(InputError, match=r"llm\.sqlite cannot be read"):
        ask(workspace, "a")
    assert (path.read_bytes(), server.prompts) == (damaged, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: data.replace(b'"B"', b'"C"'),
        lambda data: data.replace(b'"B"', b"\xff\0"),
    ],
)
def test_damage_costs_only_its_own_line_and_nothing_is_discarded(server, workspace_with, caplog, damage):
    workspace = workspace_with(concurrency=1)
    ask(workspace, "a")
    ask(workspace, "b")
    path = workspace.root / "answers" / "llm.jsonl"
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert ask(workspace, "a", "b") == ask(workspace, "a", "b") == ["A", "B"]
    assert server.prompts == ["a", "b", "b"]
    assert path.read_bytes().startswith(damaged)
    assert "from line 2" in caplog.text
