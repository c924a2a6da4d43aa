"""The report as an asset."""

from assets.factory import table_asset
from glotforge.report import stage

report = table_asset(stage.report)
