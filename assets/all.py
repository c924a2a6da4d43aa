"""Every asset, in a group named after its module."""

from importlib import import_module

import dagster as dg

from glotforge.tasks.registry import TASKS

ASSETS = {
    asset.key.to_user_string(): asset
    for name in (*(task.name for task in TASKS), "report")
    for asset in dg.load_assets_from_modules([import_module(f"assets.{name}")], group_name=name)
    if isinstance(asset, dg.AssetsDefinition)
}
