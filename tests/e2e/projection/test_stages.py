import pytest

import glotforge
from glotforge import LabelledSentence, Span
from glotforge.lake.commits import PartitionId
from glotforge.spans.conll import write_conll
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.report import projection as section
from glotforge.util.errors import ModelError
from glotforge.workspace.model_cache import ModelCache
from pipelines.runner import run
from tests.support.results import cells, texts
from tests.support.workspaces import configure, lake_of, tiny_workspace

SEA = LabelledSentence(("Ann", "sees", "the", "sea", "."), (Span(0, 1, "PER"),))


def test_the_tuned_translator_is_trained_used_and_reported(tiny_models, tmp_path):
    data = tmp_path / "data"
    for name in ("wikipedia", "ner/en", "plots", "projection/europarl"):
        (data / name).mkdir(parents=True)
    plot = "Ann sees the sea. Ann sees the sea. Ann sees the sea. Rain falls."
    (data / "plots/en.jsonl").write_text(f'{{"title": "Sea", "text": "{plot}"}}\n')
    write_conll([SEA], data / "ner/en/dev.txt")
    for code in ("en", "de", "es"):
        write_conll([SEA] * 201, data / f"projection/europarl/{code}.conll")
    changes = {"data.dir": str(data), "wikis": ["en"], "targets": ["de"], "projection.tuning.epochs": 2}
    workspace = tiny_workspace(tmp_path / "w", tiny_models, **changes)
    workspace = configure(workspace.root, {"projection.test_languages": ["de", "es"]})
    with pytest.raises(ModelError, match="--select marker_model"):
        glotforge.project([SEA], "en", "de", workspace=workspace.root)

    assert run(workspace, assets=["projection_metrics"]).failures == []

    lake = lake_of(workspace)
    (model,) = lake.rows(PartitionId("marker_model", "de"))
    assert (model["pairs"], lake.commit(PartitionId("marker_model", "de")).drops["no_shared_name"]) == (3, 1)
    lang_pair = LanguagePair.of(ModelCache(workspace), "de")
    assert lang_pair.marker_translator.files.model.folder == workspace.root / "models/markers/de"
    view = section.view(section.summarise(workspace))
    assert [row[1:3] for row in view["markers"].rows] == [
        ["brackets", "pretrained"],
        ["brackets", "tuned"],
        ["quotes", "pretrained"],
        ["xml", "pretrained"],
    ]
    spans = cells(view["leaderboards"]["spans"], "Measured")
    assert [row["de"].value for row in spans.values()] == [100] * 4
    assert [texts(spans[method])[1] for method in ("codec", "easyproject")] == [
        "the translator lacks the language"
    ] * 2
    assert spans["align"]["es"].items == 1


def test_an_empty_marker_model_serves_only_if_it_was_built_with_tuning_on(tiny_models, tmp_path, caplog):
    workspace = tiny_workspace(tmp_path, tiny_models, wikis=["ja"], targets=["de"])
    assert run(workspace, assets=["marker_model"]).failures == []
    workspace = configure(tmp_path, {"projection.tuning.epochs": 2})
    with pytest.raises(ModelError, match="--select marker_model"):
        glotforge.project([SEA], "en", "de", workspace=tmp_path)

    # With no English stories, there is nothing to tune on.
    assert run(workspace, assets=["marker_model"]).failures == []

    assert glotforge.project([SEA], "en", "de", workspace=tmp_path)[0].problem is None
    assert "No translator is tuned on markers" in caplog.text
