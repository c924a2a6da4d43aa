"""Checks that what an example names exists, without running it."""

import ast
import json
import re
import tomllib
from importlib import import_module
from importlib.util import find_spec
from itertools import dropwhile, pairwise, takewhile
from pathlib import Path

import typer
from pydantic import ValidationError

import glotforge
from glotforge.config.settings import Settings
from glotforge.languages import Language
from pipelines.cli import app
from tests.docs.pages import CHECKOUT

FILE_TOOLS = {"cat", "cp", "echo", "grep", "head", "ls", "mkdir", "mv", "printf", "sha256sum", "tail", "wc"}
_SET_UP = {"cd", "export", "git", "source"}


def command_of(example):
    """The program's name and its arguments, without the variables before them or a redirection after."""
    words = dropwhile(lambda word: re.match(r"\w+=", word), example.words)
    program, *arguments = takewhile(lambda word: word not in (">", "|", "&"), words)
    return Path(program).name, arguments


def inspect(example):
    if example.kind == "console":
        _inspect_command(example)
    elif example.kind == "python":
        _inspect_python(ast.parse(example.text))
    elif example.kind == "toml":
        _inspect_settings(tomllib.loads(example.text))
    else:
        assert example.kind not in ("bash", "sh", "shell"), "write commands in a console block, after a $"


def _inspect_command(example):
    program, arguments = command_of(example)
    if program == "glotforge":
        _inspect_glotforge(arguments)
    elif program == "make":
        targets = re.findall(r"^([\w-]+):", (CHECKOUT / "Makefile").read_text(), re.MULTILINE)
        assert {word for word in arguments if "=" not in word} <= set(targets), "no such target"
    elif program in ("python", "python3"):
        _inspect_script(arguments)
    elif program == "pip":
        offered = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        for extras in re.findall(r"(?:\.|glotforge|\.whl)\[(.+?)\]", " ".join(arguments)):
            assert set(extras.split(",")) <= set(offered), "no such extra"
    elif program not in FILE_TOOLS | _SET_UP and not (CHECKOUT / example.words[0]).is_file():
        assert example.needs_more, f"{program} is not ours, so say what the line needs"


def _inspect_glotforge(arguments):
    from glotforge.catalogue import STAGES

    def disarm(command):
        command.callback = lambda *_, **__: None
        for inner in getattr(command, "commands", {}).values():
            disarm(inner)

    disarm(command := typer.main.get_command(app))
    command.main(arguments, "glotforge", standalone_mode=False)
    selected = {name.partition("[")[0] for flag, name in pairwise(arguments) if flag == "--select"}
    assert selected <= set(STAGES), "no such asset"


def _inspect_script(arguments):
    if arguments[0] == "-c":
        _inspect_python(ast.parse(arguments[1]))
    elif arguments[0] == "-m":
        assert find_spec(arguments[1]), "no such module"
    else:
        script = CHECKOUT / arguments[0]
        source = script.read_text(encoding="utf-8")
        # Scripts share options through the modules beside them.
        imported = set(re.findall(r"\w+", " ".join(re.findall(r"^(?:from|import) .*", source, re.MULTILINE))))
        beside = [path for path in script.parent.glob("*.py") if path.stem in imported]
        source += "".join(path.read_text(encoding="utf-8") for path in beside)
        flags = [word.partition("=")[0] for word in arguments if word.startswith("--") and word != "--help"]
        assert [flag for flag in flags if json.dumps(flag) not in source] == [], "no such flag"


def _inspect_python(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("glotforge"):
            for alias in node.names:
                getattr(import_module(node.module), alias.name)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "glotforge":
            getattr(glotforge, node.attr)


def _inspect_settings(table):
    """A block is part of a language file or of glotforge.toml: keys may be missing, but not unknown."""
    is_language = "code" in table or "wikipedia" in table
    try:
        (Language if is_language else Settings).model_validate(table)
    except ValidationError as error:
        kinds = ("extra_forbidden", "literal_error")
        faults = [fault["loc"] for fault in error.errors() if fault["type"] in kinds]
        untyped = {name for name, each in table.get("experiments", {}).items() if "task" not in each}
        # Which keys an experiment has depends on its task.
        assert [place for place in faults if place[0] != "experiments" or place[1] not in untyped] == []
