import json

from pipelines.runner import run
from tests.support.workspaces import configure


def test_a_report_states_what_its_rows_were_built_with_and_what_is_stale(workspace):
    then = workspace.settings.stories.max_sentences
    changes = {"stories.max_sentences": 7, "wikis": [*workspace.wikis, "es"]}
    workspace = configure(workspace.root, changes)

    assert run(workspace, languages=["es"]).failures == []

    summary = json.loads((workspace.report_folder / "metrics.json").read_text())
    page = (workspace.report_folder / "index.html").read_text()
    old = [f"stories[{code}]" for code in ("de", "en", "ja")]
    states = {partition["name"]: partition["state"] for partition in summary["partitions"]}
    assert then != 7
    assert summary["caps"]["stories.max_sentences"] == dict.fromkeys(old, then) | {"stories[es]": 7}
    assert [states[name] for name in (*old, "stories[es]", "narratives[en]")] == ["stale"] * 3 + ["built"] * 2
    assert f'stories.max_sentences in stories[en]</bdi></td><td data-label="Value">{then}</td>' in page
    notice = page.split("<b>Stale")[1].split("</div>")[0]
    assert all(name in notice for name in old)
    assert "stories[es]" not in notice
