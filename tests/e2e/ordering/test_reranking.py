import random
import shutil

import numpy as np
import pytest

import glotforge
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from glotforge.tasks.ordering.pair_judge import EARLIER, LATER, NEXT, PREVIOUS, PairJudge
from glotforge.util.errors import ModelError
from pipelines.runner import run
from tests.support.tiny_models import one_thread
from tests.support.workspaces import configure


@pytest.mark.parametrize("story", ["abcd", "ab"])
def test_the_probe_learns_which_sentence_is_first_and_keeps_it_when_saved(tiny_models, tmp_path, story):
    def sentence(letter):
        return f"{letter} {letter} {letter} {draw.choice('uvwxyz')}"

    draw = random.Random(0)
    with one_thread():
        PairJudge.fitted(tiny_models.albert, [list(map(sentence, story)) for _ in range(50)], 0).save(
            tmp_path
        )
        evidence = PairJudge.load(tmp_path).evidence([("a a a q", "b b b q"), ("b b b q", "a a a q")])

    chances = np.exp(evidence)
    assert np.isfinite(evidence).all()
    assert chances[0, [NEXT, LATER]].sum() > 0.5
    assert chances[1, [PREVIOUS, EARLIER]].sum() > 0.5


def with_experiment(workspace, **keys):
    common = {"task": "ordering", "data": ["en"], "max_examples": {"en": 4}, "test_sets": ["en"]}
    return configure(workspace.root, {"experiments.judged": common | keys})


@pytest.mark.parametrize("is_alone", [True, False])
def test_its_folder_gives_the_tested_orders_anywhere_and_damage_is_seen(
    workspace, tiny_models, tmp_path, is_alone
):
    albert, bert = str(tiny_models.albert), str(tiny_models.bert)
    reranked = {"architecture": "one-pass-linked", "encoder": bert, "reranker": albert, "epochs": 1}
    alone = {"architecture": "sentence-order", "encoder": albert}
    workspace = with_experiment(workspace, **(alone if is_alone else reranked))

    assert run(workspace, assets=["ordering_predictions[judged]"]).failures == []

    rows = list(workspace.lake.rows(PartitionId("ordering_predictions", "judged")))
    folder = workspace.model_folder("ordering", "judged")
    moved = shutil.copytree(folder, tmp_path / "moved")
    shown = {row["id"]: row["sentences"] for row in workspace.lake.rows(PartitionId("ordering_puzzles"))}
    assert rows
    assert glotforge.order([shown[row["id"]] for row in rows], model=moved) == [row["order"] for row in rows]
    assert "`albert`, a local folder" in (moved / "README.md").read_text()

    next(folder.rglob("probe.safetensors")).write_bytes(b"")
    (reason,) = statuses(STAGES, workspace)[PartitionId("ordering_model", "judged")].reasons
    assert reason.endswith("probe.safetensors is missing or altered")


def test_a_reranker_that_is_no_albert_is_refused_before_training(workspace, tiny_models):
    bert = str(tiny_models.bert)
    workspace = with_experiment(workspace, architecture="one-pass-linked", encoder=bert, reranker=bert)

    with pytest.raises(ModelError, match="is not an ALBERT"):
        STAGES["ordering_model"].check(workspace, "judged")
