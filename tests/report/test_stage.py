import csv
import json
import re
from collections import Counter

from glotforge.build.building import build
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.workspace.creation import create_workspace
from tests.support.results import results
from tests.support.workspaces import configure


def report_of(workspace):
    assert build(STAGES, PartitionId("report"), workspace, spark=None, force=False)
    folder = workspace.report_folder
    return (folder / "index.html").read_text(), json.loads((folder / "metrics.json").read_text())


def test_every_link_leads_to_a_heading_and_every_section_has_one_link(tmp_path):
    page, _ = report_of(open_workspace(create_workspace(tmp_path, "sample")))

    links = re.findall(r'href="#([^"]*)"', page.split("<nav>")[1])
    headings = re.findall(r'<h[23] id="([^"]*)"', page)
    assert links == [heading for heading in headings if heading in links]
    assert set(re.findall(r'<h2 id="([^"]*)"', page)) <= set(links)
    assert set(re.findall(r'href="#([^"]*)"', page)) == set(links)
    assert (links[0], links[-1]) == ("ordering", "run")


def test_rows_in_a_language_that_the_settings_no_longer_name_are_reported(tmp_path):
    create_workspace(tmp_path, "sample")
    workspace = configure(tmp_path, {"wikis": ["en"], "targets": ["de"]})
    story = {"story_id": "en-1", "split": "test", "sentences": ["a b", "下雨了。"], "languages": ["en", "zh"]}
    rows = [story | {"english_sentences": ["a b", "c d"]}]
    workspace.lake.replace(PartitionId("code_switched_stories"), rows, {}, BuildStatistics())

    page, summary = report_of(workspace)

    assert summary["mixed_corpora"][0]["characters_mean"] == 4
    assert "code_switched_stories" in page.split("<b>Stale")[1].split("</div>")[0]


def test_rows_outlive_their_languages_file_and_their_wikis_dump(tmp_path):
    create_workspace(tmp_path, "sample")
    for path in tmp_path.glob("data/*/en*"):
        if path.is_file():
            path.unlink()
    workspace = configure(tmp_path, {"wikis": ["en", "de"]})
    story = {"story_id": "en-1", "split": "test", "sentences": ["a b", "雨雨雨"], "languages": ["xx", "yy"]}
    rows = [story | {"english_sentences": ["a b", "c d"]}]
    workspace.lake.replace(PartitionId("code_switched_stories"), rows, {}, BuildStatistics())

    _, summary = report_of(workspace)

    assert summary["wikis_left_out"] == ["en"]
    assert [summary["mixed_corpora"][0][f"{unit}_mean"] for unit in ("length", "characters")] == [2, 3]


def test_tables_are_recorded_carry_their_caveats_and_go_when_their_results_do(tmp_path):
    workspace = open_workspace(create_workspace(tmp_path, "sample"))
    lake, metrics, folder = workspace.lake, PartitionId("ner_metrics"), workspace.report_folder / "tables"
    made_from = {"input ner_model[ner]": "", "setting evaluation.max_ner_sentences": 50, "model org/tiny": ""}
    lake.replace(metrics, results("other", "de", f1=0.5), made_from, BuildStatistics(Counter(over_cap=1)))
    lake.record_failure(PartitionId("ner_model", "ner"), "Out of memory.")
    folder.mkdir(parents=True)
    (folder / "mine.tex").write_text("")

    report_of(workspace)

    assert {"reports/tables/ner.csv", "reports/tables/ner.tex"} < {
        *lake.commit(PartitionId("report")).artifacts
    }
    failed, other = csv.DictReader((folder / "ner.csv").read_text("utf-8-sig").splitlines())
    assert (failed["de"], failed["Why empty"], other["de"]) == ("", "de: ner_model[ner] failed", "50.0")
    caveats = (
        "Sample data",
        "models: tiny.",
        "max_ner_sentences = 50",
        "Failed: ner_model[ner]",
        "Stale: ner_m",
    )
    assert [caveat for caveat in caveats if caveat not in failed["Caption"]] == []

    lake.replace(metrics, [], {}, BuildStatistics())
    report_of(workspace)

    assert [path.name for path in folder.iterdir()] == ["mine.tex"]
