import json

from glotforge.report.page import render


def test_projected_sentences_are_shown_in_colour_and_stay_text(built_workspace):
    summary = json.loads((built_workspace.report_folder / "metrics.json").read_text())
    example = summary["ner_projections"][0]["examples"][0]
    example["tokens"][example["spans"][0]["start"]] = "<script>"

    page = render(summary)

    assert [target["method"] for target in example["targets"]] == ["align", "codec", "easyproject", "fused"]
    assert '">&lt;script&gt;' in page and "<script>" not in page
    assert all(f'id="table-{name}"' in page for name in ("entities", "entity-transfer", "ner-masakhaner"))
