import pytest

from glotforge.workspace.creation import create_workspace
from pipelines.instance import open_instance
from tests.support.workspaces import configure

FIRST_RELEASE = """\
telemetry:
  enabled: false

# A killed run stays "started" and would hold its place in a limited queue for ever.
# glotforge's own lock already builds one partition at a time.
concurrency:
  runs:
    max_concurrent_runs: -1
"""
USERS_OWN = "\n# Mine.\nretention:\n  sensor:\n    purge_after_days: 3\n"


def opened(folder, text, jobs):
    workspace = configure(create_workspace(folder, "sample"), {"compute.jobs": jobs, "compute.devices": []})
    (folder / "dagster").mkdir()
    (folder / "dagster" / "dagster.yaml").write_text(text, newline="")
    return open_instance(workspace)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_settings_with_no_limit_on_runs_gain_one_and_keep_the_users_changes(line_end, tmp_path):
    with opened(tmp_path, (FIRST_RELEASE + USERS_OWN).replace("\n", line_end), jobs=3) as instance:
        queue = instance.get_concurrency_config().run_queue_config
        pools = {pool.name: pool.limit for pool in instance.event_log_storage.get_pool_limits()}

    assert (queue.max_concurrent_runs, [limit["limit"] for limit in queue.tag_concurrency_limits]) == (
        11,
        [3, 3],
    )
    assert (pools["spark"], pools["core"]) == (1, 3)
    assert (tmp_path / "dagster" / "dagster.yaml").read_text().endswith(USERS_OWN)

    with open_instance(configure(tmp_path, {"compute.jobs": 1})) as instance:
        assert instance.get_concurrency_config().run_queue_config.max_concurrent_runs == 9


def test_a_limit_that_the_user_set_is_kept(tmp_path):
    text = FIRST_RELEASE.replace("-1", "5")

    with opened(tmp_path, text, jobs=3):
        assert (tmp_path / "dagster" / "dagster.yaml").read_text() == text
