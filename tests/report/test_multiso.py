from collections import Counter
from html import unescape

import regex

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.report.page import render
from glotforge.report.summary import summarise
from glotforge.tasks.ordering.llm_scores import score_answers
from glotforge.workspace.creation import create_workspace


def section(workspace, name="multiso"):
    """The section's text, and its tables' rows."""
    page = render(summarise(workspace, [], stale=[]))
    html = page.split(f'<h2 id="{name}">')[1].split("<h2")[0]
    rows = [regex.findall(r"<t[dh](?: [^>]*)?>(?s:(.*?))</t[dh]>", row) for row in html.split("<tr>")]
    return html, [
        [unescape(regex.sub(r"<small.*|<[^>]*>", "", cell)).strip() for cell in row] for row in rows
    ]


def test_an_empty_workspace_claims_nothing(tmp_path):
    workspace = open_workspace(create_workspace(tmp_path, "sample"))

    html, rows = section(workspace)

    assert [
        "ja",
        *["not run"] * 3,
        "0 / 0.9k / 7.5k",
        "not run",
        "3.2 ± 1.5",
        "not run",
        "55.5 ± 31.9",
    ] in rows
    assert "No story has been judged" in html
    assert "Memory test" not in html + section(workspace, "ordering")[0]


def test_measured_figures_stand_beside_the_published_ones(tmp_path):
    workspace = open_workspace(create_workspace(tmp_path, "sample"))
    story = {
        "story_id": "en:1",
        "split": "test",
        "sentences": ["a b c", "雨が降る。"],
        "languages": ["en", "ja"],
    }
    answer = {"model": "m", "test_set": "en", "question": "order", "gold": [0, 1], "order": [1, 0]}
    tables = {
        PartitionId("code_switched_stories"): [story | {"english_sentences": ["a b c", "d"]}],
        PartitionId("translations", "de"): [
            {"sentence_id": "en:1:0", "language": "de", "story_id": "en:1", "position": 0, "text": "x"}
        ],
        PartitionId("llm_ordering_metrics"): score_answers([answer | {"parse_error": True}]),
    }
    for partition, table in tables.items():
        workspace.lake.replace(partition, table, {}, BuildStatistics(Counter(repeats=2, wrong_script=1)))

    rows = section(workspace)[1] + section(workspace, "ordering")[1]

    sizes = ["0", "0", "1", "20k / 2.5k / 2.5k", "2.0 ± 0.0", "4.7 ± 2.8"]
    assert ["code-switched", *sizes, "3.0 ± 0.0 words; 5.0 ± 0.0 characters", "16.6 ± 11.4"] in rows
    assert ["code-switched-control", *sizes, "2.0 ± 1.0 words", "20.4 ± 8.9"] in rows
    assert ["Target", "Kept", "Repeats", "Wrong script", "Dropped, %"] in rows
    assert ["de", "1", "2", "1", "75.0"] in rows
    assert ["m", "en", "1", "−1.000", "0.0", "100.0", "0", "0.39", "13.88", "0.68", "24.35"] in rows
