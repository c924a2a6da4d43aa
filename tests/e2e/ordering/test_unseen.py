"""From plots with no Wikidata ids to the report's figures, with a tiny model."""

import json
import shutil

import pytest

from glotforge.build.building import build
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.tasks.ordering.report import ordering as section
from glotforge.util.errors import TableError
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.workspaces import configure, lake_of

# The titles' hashes put Whiplash in the English test split and the Spanish training split.
PLOTS = {
    "en": {
        "Whiplash (2014 film)": "A young drummer joins a band. His teacher drives him too far.",
        "The Last Letter": "A keeper finds a letter in the river. She hides it from her brother.",
    },
    "es": {
        "Whiplash (película de 2014)": "Un joven baterista entra en una banda. Su maestro lo agota.",
        "La guardiana perdida": "Una guardiana encuentra una carta en el río. La esconde de su hermano.",
    },
    "pt": {
        "Whiplash (filme)": "Um jovem baterista entra numa banda. O seu professor não lhe dá descanso.",
        "La guardiana perdida (filme)": "Uma guardiã encontra uma carta no rio. Ela a esconde do seu irmão.",
        "O Padeiro": "Um padeiro perde a sua loja. Os vizinhos ajudam-no a começar de novo.",
    },
}


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_models):
    folder = tmp_path_factory.mktemp("unseen")
    data = open_workspace(create_workspace(folder, "sample")).data_folder
    shutil.rmtree(data)
    (data / "plots").mkdir(parents=True)
    for code, plots in PLOTS.items():
        lines = [json.dumps({"title": title, "text": text}) + "\n" for title, text in plots.items()]
        (data / "plots" / f"{code}.jsonl").write_text("".join(lines))
    tested = {"task": "ordering", "test_sets": ["en", "pt-all"]}
    trained = {"architecture": "one-pass", "encoder": str(tiny_models.bert), "data": ["es"], "epochs": 1}
    settings = {
        "wikis": list(PLOTS),
        "targets": [],
        "books.collections": {},
        "ingest.engine": "local",
        "translation.model": str(tiny_models.nllb),
        "experiments": {"ordering": tested | trained, "random": tested | {"architecture": "random"}},
    }
    workspace = configure(folder, settings)
    assert run(workspace, assets=["ordering_metrics"]).failures == []
    return workspace


def test_a_work_that_was_trained_or_validated_on_under_another_title_is_in_no_figure(built):
    summary = section.summarise(built)

    counts = {row["result_id"]: row["count"] for row in summary["ordering"]}
    assert [counts[f"{name}/en/all/tau"] for name in ("ordering", "random")] == [1, 2]
    assert [counts[f"{name}/pt-all/all/tau"] for name in ("ordering", "random")] == [1, 3]
    assert counts["ordering/pt-all/against=random/tau_p"] == counts["ordering/pt-all/unknown works/tau"] == 1
    assert section.tables.left_out(summary["ordering_left_out"]).rows == [
        ["ordering", "en", 1, 0, 0, 0],
        ["ordering", "pt-all", 1, 1, 0, 0],
    ]
    assert summary["ordering_signatures"].keys() == {"en", "pt-all", "random/en", "random/pt-all"}


def test_the_published_puzzles_stay_whole_and_say_which_works_are_seen(built):
    puzzles = lake_of(built).sorted_rows(PartitionId("ordering_puzzles"))

    flags = {" ".join(row["sentences"][n] for n in row["order"]): row["unseen_work"] for row in puzzles}
    assert flags[PLOTS["en"]["Whiplash (2014 film)"]] is False
    assert flags[PLOTS["en"]["The Last Letter"]] is None


def test_a_model_whose_stories_have_changed_is_not_tested(built, tmp_path):
    workspace = configure(shutil.copytree(built.root, tmp_path / "copy"), {})
    lake, partition = lake_of(workspace), PartitionId("stories", "es")
    lake.replace(
        partition, lake.sorted_rows(partition)[:1], lake.commit(partition).fingerprint, BuildStatistics()
    )

    with pytest.raises(TableError, match=r"ordering_model\[ordering\] is stale"):
        build(STAGES, PartitionId("ordering_predictions", "ordering"), workspace, None, force=True)
