"""The translator that keeps markers, and how well each method projects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from assets.stage import Recipe, Stage
from assets.translation import translator_recipe
from glotforge.lake.commits import Address
from glotforge.projection.settings import ALIGNING_METHODS
from glotforge.workspace.folder import Workspace

PROJECTION_DEPS: tuple[str, ...] = ()
"""The assets that `projection_recipe` may add to a stage's inputs."""


def projection_recipe(
    workspace: Workspace, target: str, method: str, needs: Sequence[Address], settings: Mapping[str, Any]
) -> Recipe:
    """The recipe of a stage that projects between English and `target` with `method`."""
    projection = workspace.settings.projection
    read = {f"projection.{name}": value for name, value in projection.read_by(method).items()}
    recipe = translator_recipe(workspace, target, list(needs), {**read, **settings})
    aligners = [projection.aligner] if method in ALIGNING_METHODS else []
    return replace(recipe, models=[*recipe.models, *aligners])


STAGES: tuple[Stage, ...] = ()
