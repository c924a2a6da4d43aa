"""The ratings that people gave on the annotation page."""

from collections.abc import Iterator

from assets.stage import DoesNotApply, Recipe, Work, stage
from glotforge.annotation.store import RatingStore
from glotforge.lake.schemas import Row
from glotforge.workspace.folder import Workspace


def _recipe(workspace: Workspace, _key: str) -> Recipe:
    path = RatingStore(workspace.root).path
    return Recipe(files=[path] if path.exists() else [])


@stage(_recipe, group="readability", version=1)
def ratings(work: Work) -> Iterator[Row]:
    """Each sentence rated with `glotforge annotate`: the mean rating, and every rater's own."""
    rows = list(RatingStore(work.workspace.root).rows())
    if not rows:
        raise DoesNotApply("Nobody has rated sentences yet. Collect ratings with `glotforge annotate FILE`.")
    yield from rows


STAGES = (ratings,)
