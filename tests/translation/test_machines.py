"""Choosing a translator, and those that are a function or a server."""

import pytest

import glotforge
from glotforge.catalogue import open_workspace
from glotforge.languages import get_language
from glotforge.text.faithfulness import find_fault
from glotforge.util.errors import ConfigError, ModelError
from tests.support.llm_server import LlmServer
from tests.support.workspaces import configure

SEA, MEER = "Ann sees the sea.", "Ann sieht das Meer."


def settled(folder, text):
    (folder / "glotforge.toml").write_text(f"wikis = []\n{text}")
    return open_workspace(folder)


def test_a_function_is_called_once_a_sentence_until_its_file_changes(tmp_path):
    settled(tmp_path, '[translators.mine]\nfunction = "mt.py:run"')
    code = f"def run(texts, *way):\n    print(*texts, *way, file=open(r'{tmp_path}/log', 'a'))\n"
    for answer in (MEER, MEER, "Ann sieht die See."):
        (tmp_path / "mt.py").write_text(f"{code}    return [{answer!r}] * len(texts)")
        assert glotforge.translate([SEA, SEA], "en", "de", workspace=tmp_path) == [answer] * 2

    assert (tmp_path / "log").read_text() == f"{SEA} en de\n" * 2


def test_a_function_can_be_named_outright_and_must_answer_each_sentence(tmp_path):
    settled(tmp_path, "")
    (tmp_path / "mt.py").write_text("def copy(texts, *_):\n    return texts\ndef lose(*_):\n    return []")

    assert glotforge.translate([SEA], "en", "de", model=f"{tmp_path}/mt.py:copy", workspace=tmp_path) == [
        None
    ]
    with pytest.raises(ModelError, match=r"given 1 sentences and returned \[\]"):
        glotforge.translate([SEA], "en", "de", model=f"{tmp_path}/mt.py:lose", workspace=tmp_path)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (MEER, MEER),
        (f'Here it is:\n```\n"{MEER}"\n```', MEER),
        (f"{MEER}\n\nI kept the name.", None),
        ("I am sorry, but I cannot help you with translating this text.", None),
    ],
)
def test_a_server_is_paid_once_and_checked(tmp_path, answer, expected):
    settled(tmp_path, "")
    with LlmServer(lambda _: answer) as server:
        configure(tmp_path, server.settings("big", []) | {"translators.paid.llm": "big"})
        for _ in range(2):
            assert glotforge.translate([SEA], "en", "de", workspace=tmp_path) == [expected]

    (prompt,) = server.prompts
    assert "from English into German" in prompt
    assert prompt.endswith(SEA)


def test_a_named_direction_comes_before_a_translator_for_all(tmp_path):
    back = '{ sources = ["zu"], targets = ["en"], file = "zu.tsv" }'
    settings = settled(tmp_path, f'[translators]\nall.function = "a.py:f"\nback = {back}').settings

    assert [settings.translator_name(*way) for way in (("zu", "en"), ("en", "zu"))] == ["back", "all"]


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('a = { targets = ["de"] }', "just one of model, file, llm, function"),
        ('a = { targets = ["de"], file = "f", index = "i" }', "index goes with originals"),
        ('a = { targets = ["de", "fr"], file = "f" }', r"Put \{target\} in its name"),
        ('a = { file = "f" }', "targets is missing"),
        ('a = { llm = "big" }', r"Add \[llm.models.big\]"),
        ('a = { function = "mt.py" }', "a colon"),
        ('a = { targets = ["qq"], model = "m" }', "translators.a holds 'qq'"),
        ('a = { targets = ["de"], model = "m" }\nb = { targets = ["de"], model = "n" }', "a and b both go"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, table, said):
    with pytest.raises(ConfigError, match=said):
        settled(tmp_path, f"[translators]\n{table}")


@pytest.mark.parametrize(
    ("english", "zulu", "fault"),
    [
        ("They paid 25 million rand.", "Bakhokhe amarandi ayizigidi ezingu-25.", None),
        ("They paid 25 million rand.", "Bakhokhe amarandi ayizigidi ezingu-52.", "changes_number"),
        ("She bought 500 cows.", "Uthenge izinkomo ezingamakhulu amahlanu.", None),
        ("He was born in 1996.", "Wazalwa kudala kakhulu.", "changes_number"),
        ("Patricia Williams (Portugal)", "UPatricia Williams (ePortugal)", None),
        ("The children are playing outside today.", "Die Kinder spielen heute draußen.", "wrong_language"),
    ],
)
def test_the_check_allows_for_what_it_cannot_read_in_zulu(english, zulu, fault):
    assert find_fault(english, zulu, get_language("en"), get_language("zu")) == fault
