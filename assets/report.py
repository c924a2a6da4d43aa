"""The report as an asset."""

import os

from assets.factory import table_asset
from glotforge.report import stage

URL_VARIABLE = "GLOTFORGE_REPORT_URL"
"""Where `glotforge ui` serves the report. A browser follows no link from a page to a file."""

_url = os.environ.get(URL_VARIABLE)
report = table_asset(stage.report, links=f"[Open the report]({_url}). " if _url else "")
