"""The sensor that follows glotforge.toml, and the monthly schedule."""

import json
from pathlib import Path

import dagster as dg

from glotforge.catalogue import PARTITIONS, open_workspace
from glotforge.util.errors import GlotforgeError
from pipelines.instance import register_partitions, registered_partitions
from pipelines.jobs import build_benchmark, update_dumps, wikis_to_update
from pipelines.tags import LANGUAGES_TAG


def new_language_sensor(folder: Path) -> dg.SensorDefinition:
    """Keeps Dagster's partitions in step with the settings, and builds a language that is added."""

    @dg.sensor(
        job=build_benchmark, minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING
    )
    def new_languages(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Builds a language that is added to glotforge.toml, and refreshes what depends on it."""
        try:
            workspace = open_workspace(folder)
            workspace.require_data_folder()
        except GlotforgeError as error:
            return dg.SkipReason(str(error))
        # Runs register partitions too, so the registered ones are only the starting point.
        seen = json.loads(context.cursor) if context.cursor else registered_partitions(context.instance)
        now = {name: list(PARTITIONS[name].keys(workspace)) for name in PARTITIONS}
        register_partitions(context.instance, workspace)
        context.update_cursor(json.dumps(now))
        if not any(seen.values()):
            return dg.SkipReason("Registered the partitions. The first build is yours to start.")
        added = sorted({key for name in ("wikis", "targets") for key in set(now[name]) - set(seen[name])})
        if not added:
            return dg.SkipReason(workspace.left_out_notice or "No language was added.")
        return dg.RunRequest(tags={LANGUAGES_TAG: " ".join(added)})

    return new_languages


def monthly_dump_schedule(folder: Path) -> dg.ScheduleDefinition:
    """Off until the user turns it on, since new dumps change test sets and models in the middle of a study.

    Dumps start on the first of the month, and the largest take over a week.
    """

    @dg.schedule(
        cron_schedule="0 3 12 * *", job=update_dumps, default_status=dg.DefaultScheduleStatus.STOPPED
    )
    def monthly_dumps() -> dg.RunRequest | dg.SkipReason:
        """Looks for new dumps of the wikis that have been built."""
        if not wikis_to_update(open_workspace(folder)):
            return dg.SkipReason("No wiki has been built yet, or download.date pins the dumps.")
        return dg.RunRequest()

    return monthly_dumps
