"""Follows a page as a reader would, in a folder with the workspace `w` and small input files."""

import bz2
import os
import re
import shutil
import subprocess
from contextlib import nullcontext, redirect_stdout
from itertools import takewhile
from pathlib import Path

from glotforge.workspace.creation import SAMPLE_DATA
from pipelines.cli import app
from tests.docs.inspection import FILE_TOOLS, command_of
from tests.support import dumps

INPUTS = Path(__file__).with_name("inputs")
# Model-written, for wikis that have no sample: their plot heading, and a plot.
OTHER_WIKIS = {
    "hu": ("Cselekmény", "Anna egy régi levelet talál a malomban. Elindul, hogy megkeresse az íróját."),
    "sk": ("Dej", "Jana nájde v mlyne starý list. Vydá sa hľadať jeho pisateľa. Cestou stretne brata."),
}


def can_run(example):
    if example.needs_more or example.kind not in ("console", "python"):
        return False
    if example.kind == "python":
        return True
    program, arguments = command_of(example)
    return program in {*FILE_TOOLS, "cd"} or (program == "glotforge" and "ui" not in arguments)


class Reader:
    """Commands run in this process, since starting Python would take longer than most of them."""

    def __init__(self, folder, built, monkeypatch):
        self._built, self._monkeypatch, self._variables = built, monkeypatch, {}
        shutil.copytree(INPUTS, folder, dirs_exist_ok=True)
        shutil.copytree(built, folder / "w")
        for sample in (SAMPLE_DATA / "wikipedia").glob("*.xml"):
            _save_dump(folder / sample.name.replace("-sample.xml", ".xml.bz2"), sample.read_bytes())
        shutil.copy(folder / "enwiki.xml.bz2", folder / "enwiki-latest-pages-articles.xml.bz2")
        for code, (heading, plot) in OTHER_WIKIS.items():
            page = dumps.page(1, "X", f"'''''X'''''\n== {heading} ==\n{plot}")
            _save_dump(folder / f"{code}wiki.xml.bz2", dumps.xml(page, header="<mediawiki>"))
        monkeypatch.chdir(folder)

    def run(self, example):
        if example.kind == "python":
            exec(compile(example.text, "<docs>", "exec"), self._variables)
            return
        program, arguments = command_of(example)
        if program == "glotforge":
            self._glotforge(arguments, example.words)
        elif program != "cd":
            subprocess.run(example.text, shell=True, check=True)
        elif Path(arguments[0]).is_dir():  # If not, it is a checkout that a line that was not run would make.
            os.chdir(arguments[0])

    def _glotforge(self, arguments, words):
        target = Path(words[words.index(">") + 1]) if ">" in words else None
        if arguments[:2] == ["init", "w"]:
            shutil.rmtree("w")
        with self._monkeypatch.context() as patch, target.open("w") if target else nullcontext() as file:
            for word in takewhile(lambda word: re.match(r"\w+=", word), words):
                patch.setenv(*word.split("=", 1))
            with redirect_stdout(file) if file else nullcontext():
                assert not app(args=arguments, standalone_mode=False), "its exit status is not 0"
        if arguments[0] == "init":  # What follows must not download real models.
            shutil.copytree(self._built, arguments[1], dirs_exist_ok=True)


def _save_dump(path, xml):
    path.write_bytes(bz2.compress(xml, 1))
