import json
import re

from glotforge.build.building import build
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.workspace.creation import create_workspace
from tests.support.workspaces import configure


def report_of(workspace):
    assert build(STAGES, PartitionId("report"), workspace, spark=None, force=False)
    folder = workspace.report_folder
    return (folder / "index.html").read_text(), json.loads((folder / "metrics.json").read_text())


def test_every_link_leads_to_a_heading_and_every_section_has_one_link(tmp_path):
    page, _ = report_of(open_workspace(create_workspace(tmp_path, "sample")))

    links = re.findall(r'href="#([^"]*)"', page)
    headings = re.findall(r'<h[23] id="([^"]*)"', page)
    assert links == [heading for heading in headings if heading in links]
    assert set(re.findall(r'<h2 id="([^"]*)"', page)) <= set(links)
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
