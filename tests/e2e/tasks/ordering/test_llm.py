import json

from glotforge.lake.commits import PartitionId
from glotforge.util.hashing import digest
from pipelines.runner import run
from tests.support.llm_server import LlmServer
from tests.support.workspaces import configure, lake_of, tiny_workspace


def shown(prompt):
    return prompt.split("\n\n", 1)[1].splitlines()


def test_the_assets_ask_an_endpoint_once_and_score_what_it_says(tiny_models, tmp_path):
    book = [f"{chr(65 + n)}x {digest(['book', n])[:20]} ends." for n in range(10)]  # In sorted order.
    workspace = tiny_workspace(tmp_path, tiny_models, wikis=["en"], targets=[])
    lines = [{"en": " ".join(book), "es": " ".join(book).lower().title()}]
    (workspace.data_folder / "b.jsonl").write_text("\n".join(map(json.dumps, lines)))

    def reply(prompt):
        return "\n".join(book[5:] if shown(prompt) == book[:5] else sorted(shown(prompt)))

    with LlmServer(reply) as server:
        changes = {
            "books.collections": {"books": {"path": "b.jsonl", "languages": ["en", "es"]}},
            "llm.max_stories": 3,
            "llm.test_sets": ["en", "books-en", "nonsense"],
        }
        workspace = configure(tmp_path, server.settings("m", ["ordering"]) | changes)
        assert run(workspace, assets=["llm_ordering_metrics"]).failures == []
        asked = len(server.prompts)
        assert run(workspace, assets=["llm_answers"], force=True).failures == []

    lake = lake_of(workspace)
    results = {row["result_id"]: row for row in lake.rows(PartitionId("llm_ordering_metrics"))}
    assert asked == len(server.prompts) == len(set(server.prompts))
    assert results["m/en/all/tau"]["count"] == 3
    assert results["m/books-en/all/tau"]["value"] == results["m/memory/all/all/tau"]["value"] == 1
    assert results["m/memory/books-en/all/recall_rate"]["value"] == 100
    assert any(
        "no test set called nonsense" in note for note in lake.commit(PartitionId("llm_answers")).notes
    )
