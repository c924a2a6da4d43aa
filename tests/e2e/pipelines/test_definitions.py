import dagster as dg
import pytest

from assets.all import ASSETS
from glotforge.build.status import all_partitions, inputs_of
from glotforge.catalogue import STAGES, open_workspace
from glotforge.config.experiment import TASKS
from glotforge.lake.commits import PartitionId
from glotforge.workspace.creation import create_workspace
from pipelines.definitions import build_definitions
from pipelines.instance import open_instance
from pipelines.runner import run
from tests.support import dumps
from tests.support.mirror import CONTACT, Mirror
from tests.support.workspaces import configure, lake_of

pytestmark = pytest.mark.history_on_disk

# Every asset that a release has shown, with what its keys are.
KEYS_OF_ASSETS = {
    "wikis": "dumps narratives segmented_narratives stories readability_scores",
    "corpora": "corpus_translations",
    "targets": "translations marker_model ner_silver ner_projections",
    "ordering_experiments": "ordering_model ordering_predictions",
    **{f"{task}_experiments": f"{task}_model" for task in ("ner", "readability", "simplification")},
    None: "code_switched_stories book_passages corpus_statistics review_sample review_verdicts report "
    "works ordering_puzzles ordering_metrics llm_answers llm_ordering_metrics "
    "ner_source ner_metrics ner_transfer projection_metrics simplification_pairs simplification_metrics "
    "ratings readability_metrics readability_transfer_metrics readability_llm_metrics medreadme_metrics",
}
EVERY_FEATURE = {
    "corpora.en-x-news": {"path": "news"},
    "experiments.readability.data": ["en", "ratings"],
    "projection.tuning": {"max_pairs": 10},
    "ner.transfer.languages": ["fr"],  # A target too, so that its tuned translator is read.
    "llm.models.m": {"url": "http://127.0.0.1:1/v1", "model": "m", "tasks": list(TASKS)},
}


def tick(definitions, instance, cursor=None):
    context = dg.build_sensor_context(instance, cursor=cursor, definitions=definitions)
    return definitions.resolve_sensor_def("new_languages").evaluate_tick(context)


@pytest.fixture
def instance(workspace):
    with open_instance(workspace) as opened:
        yield opened


def test_the_assets_are_those_of_the_contract(tmp_path):
    definitions = build_definitions(tmp_path)
    dg.Definitions.validate_loadable(definitions)
    specs = definitions.resolve_all_asset_specs()

    found = {spec.key.to_user_string(): spec.partitions_def and spec.partitions_def.name for spec in specs}
    assert found.keys() == {*STAGES, "settings"}
    assert found.items() >= {(name, keys) for keys, names in KEYS_OF_ASSETS.items() for name in names.split()}
    assert all(spec.description and spec.group_name != "default" for spec in specs)


@pytest.mark.parametrize("profile", ["sample", "paper"])
def test_the_graph_has_an_edge_for_every_input(profile, tmp_path):
    workspace = open_workspace(create_workspace(tmp_path, profile))

    for partition in all_partitions(STAGES, workspace):
        read = {other.asset for other in inputs_of(STAGES, partition, workspace).partitions}
        assert read <= {key.to_user_string() for key in ASSETS[partition.asset].dependency_keys}, partition


def test_the_graph_has_no_edge_that_nothing_can_read(tmp_path):
    create_workspace(tmp_path, "paper")
    workspace = configure(tmp_path, EVERY_FEATURE)

    read = {
        (partition.asset, other.asset)
        for partition in all_partitions(STAGES, workspace)
        for other in inputs_of(STAGES, partition, workspace).partitions
    }
    edges = {(name, key.to_user_string()) for name, asset in ASSETS.items() for key in asset.dependency_keys}
    assert edges - read == {(name, "settings") for name, stage in STAGES.items() if not stage.deps}


def test_the_first_tick_registers_partitions_and_builds_nothing(tmp_path):
    create_workspace(tmp_path, "sample")
    with dg.DagsterInstance.ephemeral() as instance:
        assert tick(build_definitions(tmp_path), instance).run_requests == []
        assert instance.get_dynamic_partitions("targets") == ["de", "fr", "ro"]


def test_the_sensor_asks_once_for_the_languages_that_were_added(workspace, instance):
    definitions = build_definitions(workspace.root)
    configure(workspace.root, {"wikis": ["en", "ja", "uk"], "targets": ["de", "fr", "ro"]})

    result = tick(definitions, instance)

    assert [request.tags["glotforge/languages"] for request in result.run_requests] == ["ro uk"]
    assert instance.get_dynamic_partitions("wikis") == ["en", "ja", "uk"]
    assert tick(definitions, instance, result.cursor).run_requests == []


def test_the_sensor_waits_out_a_mistake_in_the_settings(workspace, instance):
    (workspace.root / "glotforge.toml").write_text("wikis = [")

    assert "not valid TOML" in tick(build_definitions(workspace.root), instance).skip_message


def test_a_partition_chosen_in_the_ui_is_redone_only_when_forced(workspace, instance):
    definitions, german = build_definitions(workspace.root), PartitionId("stories", "de")
    job = definitions.resolve_implicit_global_asset_job_def()
    options = {"instance": instance, "partition_key": "de", "asset_selection": [dg.AssetKey("stories")]}

    before, english = (
        lake_of(workspace).commit(one).version for one in (german, PartitionId("stories", "en"))
    )

    job.execute_in_process(**options)
    assert lake_of(workspace).commit(german).version == before
    job.execute_in_process({"ops": {"stories": {"config": {"force": True}}}}, **options)
    assert lake_of(workspace).commit(german).version == 4
    definitions.resolve_job_def("redo_wiki").execute_in_process(instance=instance, partition_key="de")
    assert lake_of(workspace).commit(german).version == 5
    assert lake_of(workspace).commit(PartitionId("stories", "en")).version == english


def test_each_task_has_only_its_own_experiments(workspace, instance):
    keys = {
        task: instance.get_dynamic_partitions(ASSETS[f"{task}_model"].partitions_def.name)
        for task in ("ner", "ordering")
    }

    assert keys == {"ner": ["ner"], "ordering": ["ordering", "ordering-random", "ordering-similarity"]}


def test_only_the_sensor_runs_before_the_user_turns_anything_on(tmp_path):
    definitions = build_definitions(tmp_path)

    assert definitions.resolve_schedule_def("monthly_dumps").default_status.value == "STOPPED"
    assert definitions.resolve_sensor_def("new_languages").default_status.value == "RUNNING"


def test_the_build_of_a_new_language_takes_no_new_dump_of_another(tmp_path):
    create_workspace(tmp_path, "sample")
    with Mirror() as mirror, dg.DagsterInstance.ephemeral() as instance:
        download = {"mirror": mirror.url, "datasets_mirror": mirror.url, "contact": CONTACT}
        changes = {"wikis": ["en"], "targets": [], "experiments": {}, "ingest.engine": "local"}
        workspace = configure(tmp_path, changes | {"data.download": True, "download": download})
        mirror.add_legacy("enwiki", "20260101", [dumps.xml(dumps.film(1))])
        assert run(workspace, assets=["dumps"], instance=instance).failures == []
        mirror.add_legacy("enwiki", "20260201", [dumps.xml(dumps.film(2))])
        mirror.add_legacy("dewiki", "20260201", [dumps.xml(dumps.film(3))])
        workspace = configure(tmp_path, {"wikis": ["en", "de"]})

        [request] = tick(build_definitions(tmp_path), instance).run_requests
        languages = request.tags["glotforge/languages"].split()
        assert run(workspace, languages, ["corpus_statistics"], instance=instance).failures == []

    rows = [row for code in ("en", "de") for row in lake_of(workspace).rows(PartitionId("dumps", code))]
    assert {(row["language"], row["date"]) for row in rows} == {("en", "20260101"), ("de", "20260201")}


def test_the_monthly_schedule_takes_a_new_dump(workspace, instance):
    definitions = build_definitions(workspace.root)
    with Mirror() as mirror:
        mirror.add_legacy("enwiki", "20260201", [dumps.xml(dumps.film(7))])
        download = {"mirror": mirror.url, "datasets_mirror": mirror.url, "contact": CONTACT}
        changes = {
            "wikis": ["en"],
            "targets": [],
            "experiments": {},
            "data.download": True,
            "download": download,
        }
        configure(workspace.root, changes)

        context = dg.build_schedule_context(instance, repository_def=definitions.get_repository_def())
        assert len(definitions.resolve_schedule_def("monthly_dumps").evaluate_tick(context).run_requests) == 1
        definitions.resolve_job_def("update_dumps").execute_in_process(instance=instance)

    assert [story["title"] for story in lake_of(workspace).rows(PartitionId("stories", "en"))] == ["Film 7"]
