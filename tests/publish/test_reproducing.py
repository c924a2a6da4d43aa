"""A colleague makes a workspace from an export, and compares the two."""

import json
import re
import shutil
import sqlite3
import tomllib
from importlib.metadata import version

import pytest
import yaml

from glotforge.build.building import build
from glotforge.catalogue import STAGES, open_workspace
from glotforge.config.settings import Settings
from glotforge.download.catalogue import DATASETS
from glotforge.executors.choice import LazyEngine
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.publish.portable import portable_settings
from glotforge.publish.releases import compare_named
from glotforge.publish.reproducing import workspace_from
from glotforge.tasks.corpus.excluding import stories_and_excluded
from glotforge.tasks.readability.annotation.roster import Decision
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.creation import PROFILES, create_workspace
from tests.support.commands import command
from tests.support.stored import stored_workspace
from tests.support.workspaces import configure

CORPUS = ("dumps", "narratives", "segmented_narratives", "stories")


def build_stories(workspace):
    for asset in CORPUS:
        for code in workspace.wikis:
            build(STAGES, PartitionId(asset, code), workspace, LazyEngine(workspace.settings), force=False)


@pytest.fixture
def author(tmp_path):
    """Two wikis, from a data folder outside the workspace."""
    data = create_workspace(tmp_path / "sample", "sample") / "data"
    changes = {"wikis": ["de", "ja"], "targets": [], "ingest.engine": "local", "spark.workers": 1}
    changes |= {"data.licence": "CC BY 4.0", "stories.max_train": 5}
    return configure(create_workspace(tmp_path / "author", "sample", data), changes)


def rebuilt(export, folder, data_dir=None):
    lines = workspace_from(export, folder, data_dir)
    workspace = configure(folder, {"ingest.engine": "local", "spark.workers": 1})
    build_stories(workspace)
    return workspace, "\n".join(lines), compare_named(str(export), "current", folder)


def test_the_same_dumps_give_the_same_partitions_and_a_changed_setting_is_named(author, tmp_path):
    build_stories(author)
    command(author, "export", tmp_path / "out")

    workspace, said, found = rebuilt(tmp_path / "out", tmp_path / "mine", author.data_folder)
    build_stories(changed := configure(workspace.root, {"stories.max_train": 3}))

    assert "the very same files: de, ja" in said and "have the export's versions" in said
    assert (len(found["identical"]), found["different"], found["settings"]) == (8, {}, {})
    printed = " ".join(command(changed, "diff", tmp_path / "out").split())
    assert "stories.max_train: 5 -> 3" in printed and "Identical: 7 of 8" in printed
    # Japanese has no training split.
    assert "stories[de]: setting stories.max_train" in printed
    change = compare_named("current", str(tmp_path / "out"), changed.root)["languages"]["de"]["stories"]
    assert (change["added"], change["removed"], change["changed"]) == (2, 0, 0)


def test_without_the_dumps_the_exports_stories_are_used_and_exclusions_keep_their_places(author, tmp_path):
    (author.data_folder / "news").mkdir()
    (author.data_folder / "news/a.txt").write_text("Der Zug kam spät in Berlin an. Die Leute warteten lange.")
    author = configure(author.root, {"corpora.de-x-news": {"path": "news", "licence": "CC0"}})
    build_stories(author)
    first, second = author.lake.sorted_rows(PartitionId("stories", "de"))[:2]
    (author.root / "excluded.txt").write_text(f"{first['title']}  # Ann asked\n{second['story_id']}\n")
    build_stories(author)
    command(author, "release", "v1", "--allow-stale")
    (author.root / "excluded.txt").unlink()
    command(author, "export", tmp_path / "out", "--release", "v1")

    workspace, said, found = rebuilt((tmp_path / "out").rename(tmp_path / "moved"), tmp_path / "mine")

    assert "their dumps are not here: de, ja, de-x-news" in said
    assert found["identical"] == ["stories[de]", "stories[ja]", "stories[de-x-news]"]
    assert found["different"]["narratives[de]"] == ["input dumps[de]"]
    pools = [
        {(s["story_id"], s["split"]) for s in stories_and_excluded(w.lake, "de")} for w in (author, workspace)
    ]
    assert pools[0] == pools[1] and (second["story_id"], second["split"]) in pools[1]
    manifest = (tmp_path / "moved/manifest.json").read_text()
    assert "Ann asked" not in manifest and second["title"] not in manifest


def test_an_export_has_no_path_or_secret_and_the_workspace_says_what_it_lacks(stored, tmp_path):
    lake, partition = stored.lake, PartitionId("ner_silver", "de")
    used = {"model owner/name": "a" * 40, f"model {tmp_path}/bert": "b" * 40, "file ner/xx/test": "c" * 64}
    lake.replace(partition, lake.sorted_rows(partition), used, BuildStatistics())
    server = {"model": "m", "tasks": ["ordering"], "url": "https://llm.test/v1", "key_variable": "HOME"}
    changes = {"ner.tagger": f"{tmp_path}/bert", "download.contact": "ann@lab.test", "llm.models.far": server}
    local = {"model": "m", "tasks": [], "chat_template_kwargs": {"token": "hunter2"}}
    (stored.root / "languages").mkdir(exist_ok=True)
    (stored.root / "languages/xx.toml").write_bytes(
        (PROFILES.parents[1] / "languages/eu.toml").read_bytes().replace(b'"eu"', b'"xx"')
    )
    command(configure(stored.root, changes | {"llm.models.near": local}), "export", tmp_path / "out")

    said = "\n".join(workspace_from(tmp_path / "out", tmp_path / "mine", None))

    everything = b"".join(path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert not any(text.encode() in everything for text in (str(tmp_path), "ann@lab", "hunter2"))
    mine = open_workspace(tmp_path / "mine")
    assert mine.hub.pins.read() == {"owner/name": "a" * 40}
    assert list(mine.settings.llm.models) == ["near"] and "until you have read them: far" in said
    assert "# url = " in (mine.root / "glotforge.toml").read_text() and mine.language("xx").code == "xx"
    for need in ("ner.tagger: the path of your copy of bert", "kwargs.token: the value", "ner/xx: test"):
        assert need in said
    assert "the model ./pretrained/nllb" in said


@pytest.mark.parametrize("profile", sorted(PROFILES.glob("*.toml")), ids=lambda path: path.stem)
def test_portable_settings_mean_what_the_profile_does_at_the_date_that_was_downloaded(profile):
    settings = Settings.model_validate(tomllib.loads(profile.read_text()))
    dumps = [{"language": "en", "date": "20260101", "url": "https://mirror.test/d"}]

    again = Settings.model_validate(
        portable_settings(settings.model_dump(mode="json", exclude_none=True), dumps)
    )

    assert again.download.date == "20260101"
    assert all(value == getattr(again, key) for key, value in settings if key not in Settings.OPERATIONAL)


def test_other_library_versions_are_named(stored, tmp_path):
    command(stored, "release", "v1", "--allow-stale")
    command(stored, "export", tmp_path / "out", "--release", "v1")
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert f"pyarrow=={version('pyarrow')}\n" in (tmp_path / "out/constraints.txt").read_text()
    manifest["libraries"]["pyarrow"] = "1.0"
    (tmp_path / "out/manifest.json").write_text(json.dumps(manifest))

    said = workspace_from(tmp_path / "out", tmp_path / "mine", None)

    assert said[-1].startswith(f"Other versions: pyarrow 1.0 -> {version('pyarrow')}.")
    assert f'pyarrow: "1.0" -> "{version("pyarrow")}"' in command(stored, "diff", tmp_path / "out", "v1")


def test_an_export_from_before_settings_were_recorded_opens_and_two_need_no_workspace(
    stored, rewrite, tmp_path
):
    command(stored, "export", tmp_path / "old")
    manifest = json.loads((tmp_path / "old/manifest.json").read_text())
    later = ("settings", "libraries", "partitions", "exclusions", "excluded_stories", "harness")
    (tmp_path / "old/manifest.json").write_text(json.dumps({k: manifest[k] for k in manifest.keys() - later}))
    rewrite("stories", "de", lambda rows: rows[1:])
    command(stored, "export", tmp_path / "new")

    found = compare_named(str(tmp_path / "old"), str(tmp_path / "new"), tmp_path)
    said = workspace_from(tmp_path / "old", tmp_path / "mine", None)

    assert (list(found["different"]), found["settings"]) == (["stories[de]"], {})
    assert found["languages"]["de"]["stories"]["removed"] == 1
    assert any("records no settings" in line for line in said)
    assert open_workspace(tmp_path / "mine").settings.wikis == ("de", "en")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("manifest.json", None, "has no manifest.json"),
        ("manifest.json", "[]", "not an export's manifest"),
        ("manifest.json", '{"glotforge": ', "not an export's manifest"),
        ("parquet/stories/de/train.parquet", "version https://git-lfs.github.com/spec/v1", "Git LFS"),
    ],
)
def test_a_damaged_export_is_refused_before_anything_is_written(stored, tmp_path, name, content, message):
    command(stored, "export", tmp_path / "out")
    (tmp_path / "out" / name).unlink()
    if content:
        (tmp_path / "out" / name).write_text(content)

    with pytest.raises(GlotforgeError, match=message):
        workspace_from(tmp_path / "out", tmp_path / "mine", None)
    assert not (tmp_path / "mine").exists()


def test_a_setting_that_came_after_a_release_is_no_change_at_its_default(tmp_path):
    workspace = stored_workspace(tmp_path, released=True)

    # That default did change.
    assert list(json.loads(command(workspace, "diff", "v1", "--json"))["settings"]) == ["stories.drop_holes"]
    configure(workspace.root, {"experiments.ordering.test_sets": ["en"]})
    assert '["*"] -> ["en"]' in command(workspace, "diff", "v1")


def test_a_releases_ratings_keep_no_trace_of_withdrawn_raters(stored):
    store, sentence = RatingStore(stored.root), Sentence("s1", "en", "A sentence.", "")
    shutil.rmtree(store.path.parent, ignore_errors=True)
    store.prepare([sentence])
    for name, rating in {"Gone": 1, "Gone-Too": 2, "Back": 3, "Bo": 4, "Bob": 5, "Apart": 6}.items():
        store.submit(name, [(sentence, rating)])
    for decision in (
        *(
            ("merge", "Apart", "Gone"),
            ("separate", "Apart"),
            ("merge", "Gone-Too", "Gone"),
            ("withdraw", "Gone"),
        ),
        *(("withdraw", "Back"), ("restore", "Back"), ("merge", "Bo", "Bob")),
    ):
        store.decide(Decision(*decision), lambda: None)

    command(stored, "release", "v1", "--allow-stale")

    copy = RatingStore(stored.root / "releases/v1")
    assert {name: one.rating for name, one in copy.judgements(with_withdrawn=True)["s1"].items()} == {
        "Back": 3,
        "Bob": 5,
        "Apart": 6,
    }
    assert b"Gone" not in copy.path.read_bytes() and b"Gone" in store.path.read_bytes()
    assert sqlite3.connect(copy.path).execute("SELECT count(*) FROM judgements").fetchone() == (4,)


def test_the_card_and_the_citation_file_name_multiso_and_only_the_data_sets_that_were_read(stored, tmp_path):
    real = {
        f"file {DATASETS[n].folder}/{DATASETS[n].files[0].name}": DATASETS[n].files[0].sha256
        for n in ("ntrex", "xquad")
    }
    partition = PartitionId("ner_silver", "de")
    stored.lake.replace(partition, stored.lake.sorted_rows(partition), real, BuildStatistics())
    command(stored, "release", "1.0", "--allow-stale")

    command(stored, "export", tmp_path / "out", "--release", "1.0")

    citation = yaml.safe_load((tmp_path / "out/CITATION.cff").read_text())
    assert (citation["version"], citation["type"]) == ("1.0", "dataset")
    assert [one["family-names"] for one in citation["references"][0]["authors"]] == ["Salle", "Malmasi"]
    for text in (str(citation), (tmp_path / "out/README.md").read_text().partition("## What to cite")[2]):
        # The sample's files are only named as those of CoNLL-2003 and ReadMe++ are.
        assert "NTREX-128" in text and "XQuAD" in text and "CoNLL" not in text and "ReadMe" not in text


def test_nothing_runs_code_or_calls_a_server_until_its_lines_are_uncommented(stored, tmp_path):
    changes = {
        "llm.models.far": {"model": "m", "tasks": [], "url": "https://llm.test/v1"},
        "experiments.own": {"task": "ordering", "architecture": "python", "entry": "own.py:order"},
        "translators.coded": {"function": "own.py:translate", "targets": ["fr"]},
        "translators.asked": {"llm": "far", "targets": ["it"]},
        "translators.plain": {"model": "owner/name", "targets": ["es"]},
    }
    theirs = configure(stored.root, changes)
    command(theirs, "export", tmp_path / "out")

    said = "\n".join(workspace_from(tmp_path / "out", tmp_path / "mine", None))

    mine, path = open_workspace(tmp_path / "mine").settings, tmp_path / "mine/glotforge.toml"
    assert (list(mine.translators), mine.llm.models, "own" in mine.experiments) == (["plain"], {}, False)
    assert "read them: own, coded, asked, far." in said
    path.write_text(re.sub(r"\n# ?", "\n", path.read_text()))
    whole = open_workspace(tmp_path / "mine").settings
    for table in ("experiments", "translators", "llm"):
        assert getattr(whole, table) == getattr(theirs.settings, table)
