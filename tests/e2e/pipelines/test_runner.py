import json
import shutil

import dagster as dg
import pyarrow.parquet as pq
import pytest

from glotforge.api.worker import failed_checks
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import GlotforgeError
from pipelines.instance import open_instance
from pipelines.runner import run
from tests.support import dumps
from tests.support.network import no_network
from tests.support.workspaces import configure, lake_of, snapshot


def names(outcome):
    assert outcome.failures == []
    return set(map(str, outcome.built))


def report_of(workspace):
    return json.loads((workspace.report_folder / "metrics.json").read_text())


def test_every_table_is_built_and_dagster_knows_of_it(built_workspace):
    states = statuses(STAGES, built_workspace)

    unused = {"corpus_translations", "ner_transfer_silver", "ner_transfer_training"}
    assert {partition.asset for partition in states} == set(STAGES) - unused
    assert [
        str(a)
        for a, status in states.items()
        if status.state != "fresh" or not (status.commit.rows or status.commit.notes)
    ] == []
    with open_instance(built_workspace) as instance:
        assert instance.get_materialized_partitions(dg.AssetKey("stories")) == {"de", "en", "ja"}
        english = dg.AssetRecordsFilter(dg.AssetKey("stories"), asset_partitions=["en"])
        metadata = instance.fetch_materializations(english, 1).records[0].asset_materialization.metadata
    # The English sample has 73 plots, one of them a single sentence, and the tests add one.
    assert (metadata["dagster/partition_row_count"].value, metadata["drops"].value) == (73, {"too_short": 1})
    assert len(metadata["preview"].records) == 5


def test_a_run_with_nothing_stale_writes_nothing_even_in_a_copy(workspace):
    before = snapshot(workspace.root)

    assert names(run(workspace)) == set()
    assert snapshot(workspace.root) == before


def test_forcing_german_redoes_german_alone(workspace):
    before = snapshot(workspace.lake_folder)

    built = names(run(workspace, ["DE"], force=True))

    by_language = [name for name, stage in STAGES.items() if stage.kind in ("wikis", "targets")]
    by_language.append("ner_transfer_predictions")
    assert built == {f"{name}[de]" for name in by_language if name != "corpus_translations"}
    touched = {
        name for name, _ in snapshot(workspace.lake_folder).items() ^ before.items() if "language=" in name
    }
    assert {name.split("/")[1] for name in touched} == {"language=de"}


def test_the_same_inputs_give_the_same_rows_from_scratch_with_no_network(workspace, built_workspace):
    for folder in ("lake", "models", "cache"):
        shutil.rmtree(workspace.root / folder)

    with no_network():
        assert "report" in names(run(workspace))
    assert report_of(workspace) == report_of(built_workspace)


def test_a_setting_reruns_its_stage_and_unchanged_rows_stop_the_cascade(workspace):
    workspace = configure(workspace.root, {"stories.max_sentences": 19})
    states = statuses(STAGES, workspace)
    assert states[PartitionId("stories", "en")].reasons == ["setting stories.max_sentences changed"]
    assert states[PartitionId("translations", "fr")].reasons == ["waits for stories[en]"]

    assert names(run(workspace)) == {
        "stories[de]",
        "stories[en]",
        "stories[ja]",
        "corpus_statistics",
        "report",
    }


def test_a_new_wiki_refreshes_only_what_gathers_it_and_a_removed_one_keeps_its_table(workspace):
    workspace = configure(workspace.root, {"wikis": ["en", "ja", "sv"]})

    built = names(run(workspace))

    others = {name.partition("[")[0] for name in built if not name.endswith("[sv]")}
    assert {"corpus_statistics", "ordering_metrics", "report"} <= others
    assert [n for n in others if STAGES[n].kind in ("wikis", "targets") or n.endswith("_model")] == []
    assert [wiki["language"] for wiki in report_of(workspace)["corpus"]] == ["en", "ja", "sv"]
    assert "de" not in {row["test_set"] for row in report_of(workspace)["ordering"]}
    assert len(lake_of(workspace).sorted_rows(PartitionId("stories", "de"))) == 12


def test_select_takes_what_it_needs_and_forces_only_itself(workspace):
    shutil.rmtree(workspace.lake_folder)

    assert names(run(workspace, ["fr"], ["translations"])) == {
        *(f"{name}[en]" for name in ("dumps", "narratives", "segmented_narratives", "stories")),
        "translations[fr]",
    }
    assert names(run(workspace, ["en"], ["stories"], force=True)) == {"stories[en]"}


def test_one_partition_is_selected_as_it_is_printed(workspace):
    shutil.rmtree(workspace.lake_folder)

    assert names(run(workspace, assets=["stories[ja]"])) == {
        f"{name}[ja]" for name in ("dumps", "narratives", "segmented_narratives", "stories")
    }
    assert names(run(workspace, assets=["Stories[JA]"], force=True)) == {"stories[ja]"}
    with pytest.raises(GlotforgeError, match=r"stories has no partition 'es'\. Choose from de, en, ja\."):
        run(workspace, assets=["stories[es]"])
    with pytest.raises(GlotforgeError, match="Select works, with no key"):
        run(workspace, assets=["works[en]"])


def test_a_damaged_dump_fails_its_language_alone_and_keeps_its_last_version(workspace):
    folder, german = workspace.data_folder / "wikipedia", PartitionId("narratives", "de")
    whole = (folder / "dewiki-sample.xml").read_bytes()
    (folder / "dewiki-sample.xml").write_bytes(whole[: len(whole) // 2])
    (folder / "jawiki-more.xml").write_bytes(dumps.xml(dumps.filler(999, 10)))
    good = lake_of(workspace).commit(german)

    outcome = run(workspace)

    (failure,) = outcome.failures
    assert failure.startswith("narratives[de] failed: ") and "dewiki-sample.xml" in failure
    assert PartitionId("narratives", "ja") in outcome.built
    assert lake_of(workspace).commit(german) == good
    assert "narratives[de] (failed)" in (workspace.report_folder / "index.html").read_text()

    (folder / "dewiki-sample.xml").write_bytes(whole)
    assert "narratives[de]" not in names(run(workspace))
    assert {partition["state"] for partition in report_of(workspace)["partitions"]} == {"built"}


def test_a_dump_that_is_gone_is_announced_and_the_other_languages_go_on(workspace, caplog):
    workspace = configure(workspace.root, {"data.dumps": {"ja": ["gone.xml"]}})

    outcome = run(workspace, assets=["stories", "report"], force=True)

    assert "dumps[ja] will fail, and the other languages go on" in caplog.text
    assert [failure.split(" names ")[0] for failure in outcome.failures] == [
        "dumps[ja] failed: data.dumps.ja"
    ]
    assert PartitionId("stories", "ja") in outcome.blocked
    assert set(map(str, outcome.built)) == {"stories[de]", "stories[en]", "report"}
    assert "dumps[ja] (failed)" in (workspace.report_folder / "index.html").read_text()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"experiments.ordering.encoder": "./absent"}, "absent is not a model's folder"),
        ({"experiments.ordering.layers": 3}, "has 2 layers, not 3"),
        (
            {"data.dumps": {code: ["gone.xml"] for code in ("de", "en", "ja")}},
            "data.dumps.de names .*gone.xml",
        ),
        ({"data.dir": "elsewhere"}, "elsewhere, which is not a folder"),
        ({"data.download": True}, "download.contact is not set"),
    ],
)
def test_a_foreseeable_fault_stops_the_run_before_any_work(workspace, changes, message):
    workspace = configure(workspace.root, {"stories.max_sentences": 3, **changes})
    before = snapshot(workspace.lake_folder)

    with pytest.raises(GlotforgeError, match=message):
        run(workspace)
    assert snapshot(workspace.lake_folder) == before


def test_stages_that_do_not_apply_succeed_with_their_reason(workspace):
    for folder in ("readability", "ner"):
        shutil.rmtree(workspace.data_folder / folder)
    workspace = configure(workspace.root, {"wikis": ["ja"], "targets": ["ja"]})

    assert "report" in names(run(workspace))

    partitions = {partition["name"]: partition for partition in report_of(workspace)["partitions"]}
    for name, reason in {
        "translations[ja]": "does not translate en to ja",
        "ner_source": "There is no ner/en/train.*",
        "ordering_model[ordering]": "nothing to train on",
        "readability_scores[ja]": "no trained readability model",
        "ner_metrics": "no tested NER system",
    }.items():
        assert partitions[name]["rows"] == 0
        assert reason in " ".join(partitions[name]["notes"])


def test_a_deleted_model_or_report_is_made_again(workspace):
    shutil.rmtree(workspace.model_folder("readability", "readability"))
    (workspace.report_folder / "index.html").unlink()

    assert names(run(workspace)) == {"readability_model[readability]", "report"}


def test_checks_catch_rows_that_changed_after_their_commit(workspace):
    path = next(workspace.lake_folder.glob("stories/language=de/*.parquet"))
    table = pq.ParquetFile(path).read()
    pq.write_table(
        table.set_column(table.schema.get_field_index("split"), "split", [["dev"] * len(table)]), path
    )

    failed = [failed_checks(lake_of(workspace), PartitionId("stories", code)) for code in ("de", "en")]

    assert failed == [["split_is_known", "matches_its_commit"], []]
