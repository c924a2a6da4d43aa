"""Dropped rows, `show`, the list of exclusions and the user's own corpora, in a workspace with no model."""

import json
import random
import shutil

import pytest

from glotforge.build.building import build
from glotforge.build.selection import select
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.executors.choice import LazyEngine
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.publish.releases import faults_of, make_release
from glotforge.publish.vacuum import vacuum
from glotforge.tasks.corpus.report.dropped import dropped_examples
from glotforge.util.errors import ConfigError, InputError, TableError
from glotforge.workspace.creation import SAMPLE_DATA
from glotforge.workspace.provenance import Provenance
from pipelines.runner import run
from tests.support import dumps
from tests.support.commands import command
from tests.support.workspaces import configure

SETTINGS = """
wikis = ["en"]
data = { download = false, licence = "CC0" }
ingest.engine = "local"
spark.workers = 1
stories.max_test = 2
"""
WORDS = "keeper river letter finds hides village winter brother leaves returns harbour stranger buys window"
STORIES = PartitionId("stories", "en")


def plot(number):
    draw = random.Random(number)
    return " ".join(f"The {' '.join(draw.choices(WORDS.split(), k=9))}." for _ in range(2))


def make(workspace, *assets):
    """Without Dagster, which takes most of a run's time."""
    engine, written = LazyEngine(workspace.settings), []
    for partition in select(STAGES, workspace, workspace.lake, [], assets).covered:
        written += [str(partition)] * build(STAGES, partition, workspace, engine, force=False)
    engine.close()
    return written


def shown(workspace, *arguments):
    return list(map(json.loads, command(workspace, "show", *arguments, "--json", "-n", 0).splitlines()))


def splits(workspace):
    return {row["story_id"]: row["split"] for row in workspace.lake.rows(STORIES)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("inspection")
    (root / "glotforge.toml").write_text(SETTINGS)
    (root / "data" / "wikipedia").mkdir(parents=True)
    pages = [
        *(dumps.page(n, f"Film {n}", dumps.film_text(plot(n))) for n in range(1, 100)),
        *(dumps.page(n + 100, f"Remake {n}", dumps.film_text(plot(n))) for n in range(1, 31)),
        dumps.page(200, "Short", dumps.film_text("The keeper leaves the village in the winter.")),
        dumps.page(201, "Salt & Pepper", "Two things."),
    ]
    (root / "data" / "wikipedia" / "enwiki-test.xml").write_bytes(dumps.xml(*pages))
    make(open_workspace(root), "corpus_statistics")
    return root


@pytest.fixture
def small(built, tmp_path):
    return open_workspace(shutil.copytree(built, tmp_path / "w"))


def test_every_page_is_a_story_or_is_kept_with_its_reason(small):
    rows = [*shown(small, "narratives", "--dropped"), *shown(small, "stories", "--dropped")]

    assert sorted(int(story_id[3:]) for story_id in [*splits(small), *(row["id"] for row in rows)]) == [
        *range(1, 100),
        *range(101, 131),
        200,
        201,
    ]
    assert [
        (row["id"], row["title"]) for row in shown(small, "narratives", "--reason", "no_plot_heading")
    ] == [("en-201", "Salt & Pepper")]
    [copy] = shown(small, "stories", "--dropped", "--id", "7")
    assert (copy["reason"], copy["detail"]) == ("duplicate", "a copy of en-107")  # The later revision stays.


def test_show_finds_rows_and_tells_what_became_of_a_page(small):
    story_id, split = min(splits(small).items())
    [story] = shown(small, "stories", "--id", story_id.upper(), "-l", "EN")

    assert story in shown(small, "stories", "--title", story["title"].lower().replace(" ", "_"))
    assert story_id in [row["story_id"] for row in shown(small, "works", "--title", story["title"])]
    assert f"2. {story['sentences'][1]}\n" in command(small, "show", "stories", "--id", story_id)
    assert len(command(small, "show", "stories", "--json").splitlines()) == 10
    assert shown(small, "--page", story["title"])[0]["stories"] == f"kept, in the {split} split"
    assert shown(small, "--page", "200")[0]["stories"] == "dropped as too_short"
    [page] = shown(small, "--page", "https://en.wikipedia.org/wiki/Salt_%26_Pepper")
    assert page["narratives"] == "dropped as no_plot_heading"
    assert shown(small, "--page", "Film") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["storys"], "Did you mean stories"),
        (["stories", "--reason", "dull"], "Choose from duplicate, over_test_cap, too_short"),
        (["stories", "-l", "de"], "It has en"),
        (["dumps", "--title", "x"], "no title"),
        (["ratings"], "has not been built"),
        (["stories", "--release", "v9"], "no release called"),
        (["stories", "--page", "x"], "a page alone"),
    ],
)
def test_show_explains_a_mistake(small, arguments, message):
    with pytest.raises((ConfigError, TableError), match=message):
        command(small, "show", *arguments)


def test_an_excluded_story_brings_in_neither_its_twin_nor_the_next_under_the_cap(small, caplog):
    before = splits(small)
    tested = min(story_id for story_id, split in before.items() if split == "test")
    twinned = next(f"en-{n}" for n in range(101, 131) if before.get(f"en-{n}") == "train")
    assert small.lake.commit(STORIES).drops["over_test_cap"]
    (small.root / "excluded.txt").write_text(f"{tested}\nRemake {int(twinned[3:]) - 100}\nFlim 3\n")

    make(small, "corpus_statistics")

    assert splits(small) == {key: split for key, split in before.items() if key not in (tested, twinned)}
    assert {row["story_id"] for row in small.lake.rows(PartitionId("works"))} == splits(small).keys()
    assert shown(small, "--page", tested)[0]["stories"] == "dropped as excluded (excluded.txt, line 1)"
    assert "These exclude no story: excluded.txt, line 3 ('Flim 3')." in caplog.text
    with (small.root / "excluded.txt").open("a") as file:
        file.write("# A comment leaves what is downstream fresh.\n")
    assert make(small, "works") == ["stories[en]"]
    (small.root / "excluded.txt").unlink()
    assert make(small, "works") == ["stories[en]", "works"]
    assert splits(small) == before


def test_the_sample_for_translation_takes_no_other_story_for_an_excluded_one(small, tiny_models):
    changes = {"translation.model": str(tiny_models.nllb), "translation.beam_size": 1, "targets": ["de"]}
    caps = {"translation.max_train": 0, "translation.max_validation": 2, "translation.max_test": 0}
    workspace = configure(small.root, changes | caps)

    def translated():
        make(workspace, "translations")
        rows = [*shown(workspace, "translations"), *shown(workspace, "translations", "--dropped")]
        return {row["story_id"] for row in rows}

    first, second = translated()
    (small.root / "excluded.txt").write_text(first)

    assert translated() == {second}


def test_verdicts_feed_the_list_and_still_count_afterwards(small):
    make(small, "review_sample")
    sample = small.lake.sorted_rows(PartitionId("review_sample"))
    for judge, verdicts in {"ann": ("invalid", "invalid", "valid"), "bo": ("unsure", "valid")}.items():
        lines = [f"{row['story_id']},{row['version']},{v}" for row, v in zip(sample, verdicts, strict=False)]
        (small.root / "review" / f"{judge}.csv").write_text("\n".join(["story_id,version,verdict", *lines]))
    with pytest.raises(TableError, match="yet to be read"):
        command(small, "exclude-invalid")
    make(small, "review_verdicts")

    assert "New in excluded.txt: 1." in command(small, "exclude-invalid")
    make(small, "review_verdicts")

    assert [row["id"] for row in shown(small, "stories", "--reason", "excluded")] == [sample[0]["story_id"]]
    assert small.lake.sorted_rows(PartitionId("review_sample")) == sample
    assert small.lake.commit(PartitionId("review_verdicts")).rows == 5


def test_a_release_holds_its_list_and_its_rejects_through_a_vacuum(small):
    def exclude(story_id):
        (small.root / "excluded.txt").write_text(story_id)
        make(small, "corpus_statistics")

    first, second, third, *_ = sorted(splits(small))
    exclude(first)
    _, folder = make_release(small, "v1")
    exclude(second)
    exclude(third)

    vacuum(small.lake, keep_hours=0)

    assert len(list((small.lake_folder / "stories" / "_rejects").iterdir())) == 2
    assert (folder / "excluded.txt").read_text() == first
    assert [row["id"] for row in shown(small, "stories", "--reason", "excluded", "--release", "v1")] == [
        first
    ]
    assert [row["id"] for row in shown(open_workspace(folder), "stories", "--reason", "excluded")] == [first]
    assert faults_of(small, "v1") == faults_of(small, None) == []
    with pytest.raises(InputError, match="which a workspace keeps"):
        command(small, "show", "stories", "-o", small.root / "excluded.txt")
    shutil.rmtree(small.lake_folder / "stories" / "_rejects")
    assert "rejected rows" in faults_of(small, "v1")[0]
    assert statuses(STAGES, small)[STORIES].reasons[0].startswith("damaged")


def test_examples_give_no_test_story_away_and_show_no_unlicensed_text(small):
    def examples(workspace):
        return dropped_examples(workspace, Provenance(workspace.lake, workspace))

    tested = [row for row in shown(small, "stories") if row["split"] == "test"]
    statistics = BuildStatistics()

    def rows():
        yield from small.lake.rows(STORIES)
        common = {"source": "jsonl", "split": "train", "title": "Another"}
        statistics.drops.reject("too_long", "en-900", sentences=[*tested[0]["sentences"], "More."], **common)
        statistics.drops.reject("excluded", "en-901", sentences=["Private."], **common)
        statistics.drops.reject("too_short", "en-902", sentences=["Open."], **common)

    by_reason = {}
    for row in examples(small):
        by_reason.setdefault(row["reason"], []).append(row["text"])
    assert len(list(filter(None, by_reason["duplicate"]))) == 3
    assert set(by_reason["over_test_cap"]) == {None}
    small.lake.replace(STORIES, rows(), {}, statistics)
    texts = {row["id"]: row["text"] for row in examples(small) if row["table"] == "stories"}
    assert texts == {"en-900": None, "en-901": None, "en-902": "Open."}
    closed = configure(small.root, {"data.licence": "All rights reserved"})
    assert not any(row["text"] or row["title"] for row in examples(closed) if row["table"] == "stories")


def test_own_documents_are_a_corpus_beside_the_wiki(small, tiny_models):
    folder = small.data_folder / "mine"
    folder.mkdir()
    for number in range(300, 340):
        (folder / f"Tale {number}.txt").write_text(f"{plot(number)}\n\nThe end of it all is near.\n")
    (folder / "Loud.txt").write_text(
        "The keeper \x1b[31mshouts at \x9b the \u202ewindow. The stranger leaves."
    )
    wiki = small.lake.commit(STORIES)
    ordering = {"task": "ordering", "architecture": "one-pass", "encoder": str(tiny_models.bert), "epochs": 1}
    workspace = configure(
        small.root,
        {
            "corpora.en-x-mine.path": "mine",
            "targets": ["de"],
            "translation": {"model": str(tiny_models.nllb), "beam_size": 1}
            | {"max_train": 1, "max_validation": 0, "max_test": 1},
            "experiments.ordering": ordering | {"data": ["en-x-mine"], "test_sets": ["en", "en-x-mine"]},
        },
    )

    def report():
        build(
            STAGES, PartitionId("report"), open_workspace(small.root), LazyEngine(small.settings), force=False
        )
        return (small.report_folder / "index.html").read_text()

    assert run(workspace, ["EN-x-mine"], ["corpus_translations"]).failures == []
    make(workspace, "corpus_statistics", "ordering_metrics")

    own = shown(workspace, "stories", "-l", "en-x-mine")
    dropped = workspace.lake.commit(PartitionId("stories", "en-x-mine")).drops
    assert workspace.lake.commit(STORIES) == wiki
    assert (dropped["too_short"], len(own) + dropped.get("over_test_cap", 0)) == (40, 41)
    [model] = workspace.lake.rows(PartitionId("ordering_model", "ordering"))
    assert model["examples"] == [{"source": "en-x-mine", "count": sum(s["split"] == "train" for s in own)}]
    assert {row["test_set"] for row in shown(workspace, "ordering_metrics")} == {"en", "en-x-mine"}
    sentences = [
        *shown(workspace, "corpus_translations"),
        *shown(workspace, "corpus_translations", "--dropped"),
    ]
    assert sum(not row.get("reason", "").endswith("_cap") for row in sentences) == 4
    for form in ([], ["--json"]):
        printed = command(workspace, "show", "narratives", "--title", "loud", *form)
        assert "\\u001b[31mshouts at \\u009b the \\u202ewindow" in printed
    assert "en-x-mine" in (page := report()) and "stories: duplicate" in page
    assert "Tale 3" not in page  # data.licence is that of the plots alone.

    declared = configure(small.root, {"corpora.en-x-mine.licence": "CC BY 4.0"})
    assert make(declared, "corpus_statistics", "ordering_metrics") == []
    assert "Tale 3" in report()
    (folder / "Tale 300.txt").unlink()
    assert make(declared, "narratives") == ["dumps[en-x-mine]", "narratives[en-x-mine]"]


@pytest.mark.parametrize(
    ("name", "message"), [("mine", "LANGUAGE-x-NAME"), ("qq-x-mine", "no language file")]
)
def test_a_corpus_s_name_must_give_its_language(small, name, message):
    with pytest.raises(ConfigError, match=message):
        configure(small.root, {f"corpora.{name}.path": "mine"})


def test_a_corpus_is_translated_apart_from_the_wiki_and_exported_only_with_a_licence(
    small, tiny_models, tmp_path
):
    (small.data_folder / "rain.txt").write_text(
        "Ann sees the sea. Rain falls."
    )  # The tiny translator knows it.
    translation = {"model": str(tiny_models.nllb), "beam_size": 1}
    settings = {
        "wikis": [],
        "corpora.en-x-rain.path": "rain.txt",
        "targets": ["de"],
        "translation": translation,
    }

    for licence, exported in (("Ours alone", []), ("CC0", ["corpus_translations", "stories"])):
        workspace = configure(small.root, settings | {"corpora.en-x-rain.licence": licence})
        make(workspace, "corpus_translations")
        command(workspace, "export", tmp_path / licence)
        assert sorted(path.parent.name for path in (tmp_path / licence).glob("jsonl/*/en-x-rain")) == exported

    rows = shown(workspace, "corpus_translations", "-l", "de")
    assert [(row["corpus"], row["position"]) for row in rows] == [("en-x-rain", 0), ("en-x-rain", 1)]


def test_a_book_s_dropped_passages_are_kept_under_its_collection(small, tiny_models):
    collection = {
        "path": str(SAMPLE_DATA / "parallel" / "books"),
        "languages": ["en", "de"],
        "max_passages": 1,
    }
    translation = {"model": str(tiny_models.nllb), "beam_size": 1}
    workspace = configure(small.root, {"books.collections.ferry": collection, "translation": translation})

    make(workspace, "book_passages")

    rows = shown(workspace, "book_passages", "--reason", "over_cap")
    assert len(rows) == workspace.lake.commit(PartitionId("book_passages")).drops["ferry: over_cap"]
    assert rows[0]["sentences"][0] in (SAMPLE_DATA / "parallel" / "books" / "ferry_en.txt").read_text()
