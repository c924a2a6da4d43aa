import json
from statistics import fmean

import pytest
from typer.testing import CliRunner

from glotforge.api.simplification import simplify
from glotforge.lake.commits import PartitionId
from glotforge.stats.tables import text_of
from glotforge.tasks.simplification.report import simplification as section
from glotforge.tasks.simplification.simplifier import Candidate, Simplifier
from glotforge.tasks.simplification.stages import predictions
from glotforge.util.errors import ModelError
from pipelines.cli import app
from pipelines.runner import run
from tests.support.llm_server import LlmServer
from tests.support.results import cells, summary_with
from tests.support.workspaces import lake_of, tiny_workspace


class WordCounter:
    """Stands in for the rater, so that changes in readability can be counted by hand."""

    def rate(self, sentences, code):
        return [len(sentence.split()) for sentence in sentences]

    def knows(self, code):
        return code == "en"


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_models):
    with LlmServer(lambda prompt: "Simple: Two words." if "English" in prompt else "") as server:
        changes = server.settings("mock", ["simplification"]) | {"simplification.max_prompted": 3}
        workspace = tiny_workspace(tmp_path_factory.mktemp("simplification"), tiny_models, **changes)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(predictions, "default_rater", lambda _: ("counter", WordCounter()))
            assert run(workspace, assets=["simplification_metrics"]).failures == []
    return workspace, server.prompts


def test_every_system_is_scored_and_the_report_marks_what_was_not_run(built):
    workspace, prompts = built
    lake = lake_of(workspace)
    model = {
        "task": "simplification",
        "default": True,
        **next(lake.rows(PartitionId("simplification_model", "simplification"))),
    }
    view = section.view(summary_with(**section.summarise(workspace), experiments=[model]))
    whole, prompted = (
        {(row[0], row[1]): row[2:] for row in view[name].rows} for name in ("scores", "prompted")
    )

    assert whole["sample-en (en)", "simplification"][-2:] == [6, "joint"]
    assert (
        cells(view["leaderboards"]["sari"])["simplification"]["sample-ja (ja)"].why
        == "not tested on this set"
    )
    assert text_of(whole["sample-ja (ja)", "identity"][2]) == "100"
    assert ("sample-en (en)", "few-shot mock") not in whole
    assert [row[-2] for row in prompted.values()] == [3] * 4
    # The mock gives no answer in German, which counts as failed and has the SARI of identity.
    silent = whole["sample-de (de)", "few-shot mock"]
    assert (silent[0], silent[-3]) == (whole["sample-de (de)", "identity"][0], 3)
    assert [row[0] for row in view["readability"].rows] == [
        "sample-de (de)*",
        "sample-en (en)",
        "sample-ja (ja)*",
    ]

    tested = [row for row in lake.rows(PartitionId("simplification_pairs")) if row["split"] == "test"]
    assert len(prompts) == 9 and not any(row["simple"][0] in prompt for row in tested for prompt in prompts)
    asked = [
        prompt.rpartition("Complex: ")[2].removesuffix("\nSimple:")
        for prompt in prompts
        if "English" in prompt
    ]
    change = view["readability"].rows[1][view["readability"].columns.index("few-shot mock")]
    assert change.value == pytest.approx(2 - fmean(len(sentence.split()) for sentence in asked))


def test_the_command_rewrites_each_sentence_in_its_place(built, tmp_path, monkeypatch, caplog):
    def shout(_self, sentences):
        return [[] if "Keep" in sentence else [Candidate(sentence.upper(), 0, 0)] for sentence in sentences]

    monkeypatch.setattr(Simplifier, "candidates", shout)
    (tmp_path / "in.csv").write_text('id,text\n7,"The rain fell. Keep this.\n\nThe end."\n8,\n')
    arguments = ["simplify", tmp_path / "in.csv", "-w", built[0].root, "-o", tmp_path / "out.jsonl"]

    assert CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).exit_code == 0

    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(row["id"], row["simplified"]) for row in rows] == [
        ("7", "THE RAIN FELL. Keep this.\n\nTHE END."),
        ("8", ""),
    ]
    assert "Text 1 keeps a sentence" in caplog.text


def test_a_language_that_the_model_lacks_is_refused(built):
    with pytest.raises(ModelError, match="is for en, de, not Russian"):
        simplify(["Сегодня на улице идёт сильный дождь."], workspace=built[0].root)
