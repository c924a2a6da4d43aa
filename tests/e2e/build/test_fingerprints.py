"""Whatever leaves a partition fresh must leave a new build of it the same."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import pytest
from pydantic import BaseModel

from glotforge.build.building import build
from glotforge.build.freshness import fingerprint_of
from glotforge.catalogue import STAGES
from glotforge.executors.choice import LazyEngine
from glotforge.workspace.folder import Workspace


@dataclass(frozen=True)
class Edited(Workspace):
    languages: dict = field(default_factory=dict)

    def language(self, code):
        return self.languages.get(code) or super().language(code)


def leaves(table, path=()):
    for name, value in dict(table).items():
        if name in getattr(table, "OPERATIONAL", ()) and not getattr(value, "OPERATIONAL", ()):
            continue
        if isinstance(value, BaseModel | dict) and value:
            yield from leaves(value, (*path, name))
        else:
            yield *path, name


def changed(value, path):
    if path:
        new = {path[0]: changed(dict(value)[path[0]], path[1:])}
        return value | new if isinstance(value, dict) else value.model_copy(update=new)
    match value:
        case bool():
            return not value
        case int() | float() | None:
            return (value or 0) + 1
        case str():
            return value + "x"
        case tuple():
            return value[:-1] if value else ("x",)
    return {"x": 1}


def edits(workspace):
    for path in leaves(workspace.settings):
        yield lambda w, path=path: replace(w, settings=changed(w.settings, path))
    for code in ("en", "de"):
        for path in [*leaves(workspace.languages[code])][1:]:  # The first is the code, which names the file.
            yield lambda w, code=code, path=path: replace(w, languages=changed(w.languages, (code, *path)))


@pytest.mark.parametrize("asset", [name for name in STAGES if name not in ("report", "corpus_translations")])
def test_each_setting_language_key_and_file_makes_it_stale_or_changes_nothing(workspace, asset):
    stage = STAGES[asset]
    partition = stage.partition_ids(workspace)[0]
    before = workspace.lake.commit(partition)
    languages = {code: workspace.language(code) for code in (*workspace.wikis, *workspace.settings.targets)}
    edited = Edited(workspace.root, workspace.settings, workspace.tables, languages=languages)

    def is_fresh(candidate):
        try:
            inputs = stage.inputs(candidate, partition.key or "")
            return fingerprint_of(stage, inputs, candidate, workspace.lake) == before.fingerprint
        except Exception:  # The edited value makes no sense, and that is noticed.
            return False

    assert is_fresh(edited)
    for edit in edits(edited):
        if is_fresh(candidate := edit(edited)):
            edited = candidate
    # A dump reaches `narratives` through `dumps`, and one that has changed since is refused.
    files = [] if asset == "narratives" else sorted(workspace.data_folder.rglob("*"))
    for path in filter(Path.is_file, files):
        content = path.read_bytes()
        path.write_bytes(content[: len(content) // 2])
        if not is_fresh(edited):
            path.write_bytes(content)
    assert edited.settings != workspace.settings

    engine = LazyEngine(workspace.settings)
    try:
        build(STAGES, partition, edited, engine, force=True)
    finally:
        engine.close()
    assert workspace.lake.commit(partition) == replace(before, version=workspace.lake.table(asset).number)
    assert workspace.lake.table(asset).number > before.version
