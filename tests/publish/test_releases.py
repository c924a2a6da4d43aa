import json
import shutil

import pytest

from glotforge.api.tables import read_table
from glotforge.catalogue import TABLES
from glotforge.util.errors import GlotforgeError
from tests.support.commands import command
from tests.support.workspaces import configure


def test_a_release_records_versions_settings_dumps_and_models(stored, rewrite):
    rewrite("dumps", "de", lambda rows: [rows[0] | {"date": "20260101"}])

    command(stored, "release", "v1.0", "--allow-stale")

    record = json.loads((stored.root / "releases/v1.0/release.json").read_text())
    assert {name: record["tables"][name]["version"] for name in ("dumps", "stories")} == {
        "dumps": 3,
        "stories": 2,
    }
    assert record["settings"]["wikis"] == ["de", "en"]
    assert [(file["language"], file["date"]) for file in record["dumps"]] == [
        ("de", "20260101"),
        ("en", None),
    ]
    assert record["pretrained_models"]["./pretrained/nllb"] == stored.hub.find("./pretrained/nllb").revision
    stale = {(p["asset"], p["key"]): p["stale"] for p in record["partitions"]}
    assert (stale["narratives", "en"], stale["dumps", "en"]) == (["stage version changed"], [])
    assert command(stored, "releases").splitlines()[1].split()[2:] == ["84", "de", "en"]


def test_a_table_reads_at_any_version_or_release(stored, rewrite):
    command(stored, "release", "v1", "--allow-stale")
    rewrite("stories", "de", lambda rows: rows[:2])
    configure(stored.root, {"wikis": ["en"]})
    command(stored, "release", "v2", "--allow-stale")

    def count(**options):
        return len(read_table("stories", workspace=stored.root, **options))

    # German was written first, with 12 stories, and then English, with 72.
    assert [count(version=number) for number in range(4)] == [0, 12, 84, 74]
    assert [count(), count(release="v1"), count(release="v2")] == [74, 84, 72]
    assert [count(language="DE"), count(language="de", release="v1")] == [2, 12]
    table = read_table("stories", workspace=stored.root, release="v1")
    assert table.schema == TABLES["stories"].schema
    assert table["story_id"].to_pylist() == sorted(table["story_id"].to_pylist())
    assert table["language"].to_pylist() == ["de"] * 12 + ["en"] * 72
    assert len(read_table("corpus_statistics", workspace=stored.root, language="en")) == 1


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("storys", {}, "Did you mean stories"),
        ("stories", {"version": 9}, "no version 9. Choose one from 0 to 2"),
        ("stories", {"version": -1}, "no version -1"),
        ("stories", {"version": "v1"}, "name a release with `release`"),
        ("stories", {"version": 1, "release": "v1"}, "not both"),
        ("stories", {"release": "../v1"}, "no release called"),
        ("stories", {"language": "ja"}, "It has de, en"),
        ("ner_source", {"language": "en"}, "no column language"),
        ("ordering_puzzles", {}, "has not been built"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_the_remedy(stored, name, options, message):
    with pytest.raises(GlotforgeError, match=message):
        read_table(name, workspace=stored.root, **options)


def test_a_name_is_used_once_and_stays_in_its_folder(stored):
    command(stored, "release", "v1", "--allow-stale")

    for name, message in {
        "V1": "already",
        "../x": "cannot name",
        "a b": "cannot name",
        "current": "as it is now",
    }.items():
        with pytest.raises(GlotforgeError, match=message):
            command(stored, "release", name)
    assert [path.name for path in (stored.root / "releases").iterdir()] == ["v1"]


def test_a_table_made_anew_is_not_taken_for_the_releases(stored):
    command(stored, "release", "v1", "--allow-stale")
    shutil.rmtree(stored.lake_folder / "stories")
    shutil.copytree(stored.lake_folder / "narratives", stored.lake_folder / "stories")

    with pytest.raises(GlotforgeError, match="stories of release v1 is gone"):
        read_table("stories", workspace=stored.root, release="v1")


def test_diff_counts_rows_by_language_and_names_settings_dumps_and_scores(stored, rewrite):
    command(stored, "release", "v1", "--allow-stale")
    rewrite("stories", "de", lambda r: [r[0] | {"title": "Neu"}, r[1] | {"story_id": "de-0"}, *r[4:]])
    rewrite("stories", "en", lambda rows: rows[::-1])
    rewrite("dumps", "de", lambda rows: [rows[0] | {"date": "20260201"}])
    is_target = {"test_set": "en", "subset": "all", "metric": "tau"}.items().__le__
    rewrite(
        "ordering_metrics", None, lambda rs: [r | {"value": 0.987} if is_target(r.items()) else r for r in rs]
    )
    configure(stored.root, {"seed": 2, "targets": []})
    command(stored, "release", "v2", "--allow-stale")

    found = json.loads(command(stored, "diff", "v1", "v2", "--json"))

    assert found["settings"] == {
        "seed": {"before": 1, "after": 2},
        "targets": {"before": ["de"], "after": []},
    }
    assert found["languages"]["de"]["stories"] == {
        **{"rows_before": 12, "rows_after": 10, "added": 1, "removed": 3},
        **{"changed": 1, "columns": {"title": 1}},
    }
    assert found["languages"]["de"]["translations"]["removed"] == 105
    assert list(found["languages"]["en"]) == ["ordering_metrics"]
    assert list(found["dumps"]) == ["de"] and "20260201" in found["dumps"]["de"]["after"][0]
    assert [(score["test_set"], score["metric"], score["after"]) for score in found["scores"]] == [
        ("en", "tau", 0.987)
    ]
    assert "de stories 12 10 1 3 1 title" in " ".join(command(stored, "diff", "v1").split())
    assert command(stored, "diff", "v2") == "There is no difference between v2 and current.\n"
