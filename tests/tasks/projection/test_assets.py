import pytest

import glotforge
from glotforge import LabelledSentence, Span
from glotforge.lake.commits import PartitionId
from glotforge.spans.conll import write_conll
from glotforge.stats.tables import NOT_RUN
from glotforge.tasks.projection.evaluation import marker_scores
from glotforge.tasks.projection.report import projection as section
from glotforge.tasks.projection.route import LanguagePair
from glotforge.tasks.projection.stages import projection_inputs
from glotforge.util.errors import ModelError
from glotforge.workspace.model_cache import ModelCache
from pipelines.runner import run
from tests.support.workspaces import configure, lake_of, tiny_workspace

SEA = LabelledSentence(("Ann", "sees", "the", "sea", "."), (Span(0, 1, "PER"),))


def test_a_recipe_holds_only_what_its_method_reads(tiny_models, tmp_path):
    before = tiny_workspace(tmp_path, tiny_models)

    def changed(changes):
        old, new = configure(tmp_path, {}), configure(tmp_path, changes)
        return [
            method
            for method in ("codec", "easyproject", "align", "fused")
            if projection_inputs(old, "de", method, [], {}) != projection_inputs(new, "de", method, [], {})
        ]

    assert changed({"projection.hypotheses": before.settings.projection.hypotheses + 1}) == ["codec"]
    assert changed({"projection.markers": "xml"}) == ["easyproject"]
    assert changed({"projection.aligner": "other/encoder"}) == ["align", "fused"]
    assert changed({"projection.tuning.epochs": 2}) == ["codec", "easyproject", "fused"]


def test_markers_are_counted_by_pair_and_by_sentence(route):
    # The tiny translator knows only sentences with one pair, so it returns one of the second sentence's two.
    two = LabelledSentence(SEA.tokens, (Span(0, 1, "PER"), Span(2, 4, "LOC")))

    scores = marker_scores([SEA, two], "brackets", route.models.translator, route)

    assert (scores.pairs_kept.value, scores.sentences_whole.value) == (pytest.approx(2 / 3), 0.5)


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
    route = LanguagePair(ModelCache(workspace), workspace.language("en"), workspace.language("de"))
    assert route.marker_translator.files.model.folder == workspace.root / "models/markers/de"
    view = section.view(section.summarise(workspace, lake))
    assert [row[1:3] for row in view["markers"].rows] == [
        ["brackets", "pretrained"],
        ["brackets", "tuned"],
        ["quotes", "pretrained"],
        ["xml", "pretrained"],
    ]
    german, spanish = view["spans"].rows
    assert [cell.value for cell in german[2:6]] == [100] * 4
    assert spanish[:4] == ["es", 1, NOT_RUN, NOT_RUN]
