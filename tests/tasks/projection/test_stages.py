import pytest

from glotforge import LabelledSentence, Span
from glotforge.build.freshness import fingerprint_of
from glotforge.config.projection import METHODS
from glotforge.tasks.projection.evaluation import marker_scores
from glotforge.tasks.projection.stages import projection_inputs, projection_metrics
from tests.support.workspaces import configure, tiny_workspace

SEA = LabelledSentence(("Ann", "sees", "the", "sea", "."), (Span(0, 1, "PER"),))


def test_inputs_hold_only_what_their_method_reads(tiny_models, tmp_path):
    before = tiny_workspace(tmp_path, tiny_models)

    def read(workspace, method):
        inputs = projection_inputs(workspace, ["de"], [method])
        return fingerprint_of(projection_metrics, inputs, workspace, workspace.lake)

    def changed(changes):
        old = {method: read(configure(tmp_path, {}), method) for method in METHODS}
        new = configure(tmp_path, changes)
        return [method for method in METHODS if old[method] != read(new, method)]

    assert changed({"projection.hypotheses": before.settings.projection.hypotheses + 1}) == ["codec"]
    assert changed({"projection.markers": "xml"}) == ["easyproject"]
    assert changed({"projection.aligner": str(tiny_models.deberta)}) == ["align", "fused"]
    assert changed({"projection.tuning.epochs": 2}) == ["codec", "easyproject", "fused"]


def test_markers_are_counted_by_pair_and_by_sentence(lang_pair):
    # The tiny translator knows only sentences with one pair, so it returns one of the second sentence's two.
    two = LabelledSentence(SEA.tokens, (Span(0, 1, "PER"), Span(2, 4, "LOC")))

    pairs, sentences, _ = marker_scores([SEA, two], "brackets", lang_pair.model, lang_pair)

    assert (pairs[:2], sentences[:2]) == (("pairs_kept", pytest.approx(2 / 3)), ("sentences_whole", 0.5))
