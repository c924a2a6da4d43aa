"""glotforge.toml in Dagster's graph, where a mistake in it shows as a failed check.

Every stage reads some part of it. It has no edges, since an edit makes stale only what reads that part.
"""

import dagster as dg

from glotforge.util.errors import GlotforgeError
from resources.definitions import WorkspaceResource

IS_VALID = "is_valid"
SETTINGS = dg.AssetSpec(
    "settings", description="glotforge.toml and the language files.", group_name="settings"
)


@dg.asset_check(asset=SETTINGS.key, name=IS_VALID)
def is_valid(workspace: WorkspaceResource) -> dg.AssetCheckResult:
    """The settings can be read, and the data folder is there."""
    try:
        workspace.open().require_data_folder()
    except GlotforgeError as error:
        return dg.AssetCheckResult(passed=False, description=str(error))
    return dg.AssetCheckResult(passed=True)
