"""glotforge.toml in Dagster's graph, where a mistake in it shows as a failed check.

Every stage reads some part of it, but only the first ones have an edge, since an edit makes stale only what
reads that part. With no partitioned asset at the root, "Materialize all" takes every partition of every set.
"""

import dagster as dg

from assets.versions import NEVER_MADE, SETTINGS
from glotforge.util.errors import GlotforgeError
from resources.definitions import WorkspaceResource

IS_VALID = "is_valid"


@dg.asset(
    name=SETTINGS,
    group_name="settings",
    check_specs=[dg.AssetCheckSpec(IS_VALID, asset=SETTINGS, description="The settings can be read.")],
)
def settings(workspace: WorkspaceResource) -> dg.MaterializeResult:
    """glotforge.toml and the language files. Materialising it only checks them."""
    try:
        workspace.open().require_data_folder()
    except GlotforgeError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
    passed = dg.AssetCheckResult(check_name=IS_VALID, passed=True)
    return dg.MaterializeResult(check_results=[passed], data_version=dg.DataVersion(NEVER_MADE))
