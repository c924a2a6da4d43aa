import json

import pytest

from glotforge.build.plan import make_plan
from glotforge.build.selection import is_by_language
from glotforge.catalogue import STAGES
from tests.support.commands import command
from tests.support.workspaces import configure, snapshot


def steps(workspace, languages=(), assets=(), force=False):
    return make_plan(STAGES, workspace, languages, assets, force).steps


def test_a_dry_run_says_what_would_run_and_why_and_writes_nothing(workspace):
    assert command(workspace, "run", "--dry-run") == "Everything selected is fresh. Nothing would run.\n"
    limit = workspace.settings.stories.max_sentences
    workspace = configure(workspace.root, {"stories.max_sentences": 3})
    before = snapshot(workspace.root)

    plan, status = (
        " ".join(command(workspace, *line).split()) for line in (["run", "--dry-run"], ["status"])
    )

    assert f"stories de run setting stories.max_sentences changed from {limit} to 3" in plan
    assert "translations fr maybe run if stories[en] changes" in plan
    assert "segmented_narratives" not in plan
    assert f"stale setting stories.max_sentences changed from {limit} to 3" in status
    record = next(r for r in json.loads(command(workspace, "status", "--json")) if r["asset"] == "stories")
    assert record["changed_settings"] == {"stories.max_sentences": {"before": limit, "after": 3}}
    assert snapshot(workspace.root) == before


def test_a_plan_keeps_to_the_selection(built_workspace):
    plan = steps(built_workspace, ["de"], ["stories"], force=True)

    assert {str(address): step.reasons for address, step in plan.items()} == {"stories[de]": ["forced"]}


def test_a_new_wiki_and_a_new_target_can_rerun_no_other_languages_partition(workspace):
    changes = {"wikis": ["de", "en", "ja", "sv"], "targets": ["de", "fr", "ro"]}

    plan = steps(configure(workspace.root, changes))

    assert {address.key for address in plan if is_by_language(STAGES, address)} == {"sv", "ro"}


@pytest.mark.parametrize(
    ("key", "value", "readers"),
    [
        ("stories.max_sentences", 3, {"stories"}),
        ("segmentation.splitters.de", "rules", {"segmented_narratives"}),
        ("experiments.ordering.epochs", 7, {"ordering_model", "ordering_predictions"}),
        ("code_switching.max_languages", 2, {"code_switched_stories"}),
        ("ingest.engine", "spark", set()),
        ("download.contact", "someone@example.org", set()),
    ],
)
def test_a_setting_makes_only_its_readers_run(workspace, key, value, readers):
    plan = steps(configure(workspace.root, {key: value}))

    assert {address.asset for address, step in plan.items() if step.is_certain} - {"report"} == readers
