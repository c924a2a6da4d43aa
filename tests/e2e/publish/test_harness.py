"""lm-evaluation-harness itself runs an export's tasks, and must ask and score as glotforge does."""

import sys
from importlib.util import find_spec

import pytest

from benchmarks.harness import both_sides, scored_workspace
from glotforge.util.hashing import unit_hash
from tests.support.commands import command
from tests.support.llm_server import LlmServer, choice


def reply(prompt):
    """Answers that vary: readable ones, with reasoning or numbering, and unreadable and empty ones."""
    draw, last = unit_hash(prompt), prompt.split("\n\n")[-1]
    if prompt.endswith("Rating:"):
        return "Hard to say." if draw < 0.03 else f"<think>Not 1.</think> I give it {1 + 5 * draw:.2f}."
    if draw < 0.3:
        return "" if draw < 0.15 else "I cannot order these."
    return "\n".join(f"{n}. {line}" for n, line in enumerate(sorted(last.splitlines(), key=len), 1))


@pytest.mark.skipif(find_spec("lm_eval") is None, reason="`make` installs lm-eval")
def test_the_harness_sends_the_same_prompts_and_gets_the_same_figures(tmp_path):
    with LlmServer(lambda prompt: choice(reply(prompt)) | {"index": 0}) as server:
        model = {"url": server.url, "model": "m", "requests_per_minute": 1_000_000}
        # With no training split, English has more test stories than the cap.
        workspace = scored_workspace(
            tmp_path / "w", model, 30, 20, stories={"zero_shot": ["en"]}, evaluation={"max_stories": 50}
        )
        ours, server.prompts = server.prompts, []
        arguments = f"model=m,base_url={server.url}/chat/completions"
        figures = both_sides(workspace, sys.executable, "local-chat-completions", arguments)

    # Only glotforge asks for MedReadMe's validation sentences, to weigh jargon.
    assert len(set(server.prompts)) == 30 + 18 + 20 and set(server.prompts) <= set(ours)
    assert len(figures) == 9
    for name, (own, theirs) in figures.items():
        assert theirs == pytest.approx(own, abs=1e-12), name
        assert own != 0, f"{name} would show nothing"
    command(workspace, "export", tmp_path / "moved")  # What Python left there is not in the way.
