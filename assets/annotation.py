"""The ratings that people gave on the annotation page."""

from collections.abc import Iterator
from contextlib import suppress

from assets.stage import DoesNotApply, Recipe, Work, stage
from glotforge.annotation.store import RatingStore
from glotforge.annotation.studies import counted_rows
from glotforge.errors import InputError
from glotforge.lake.schemas import Row
from glotforge.workspace.folder import Workspace


def _recipe(workspace: Workspace, _key: str) -> Recipe:
    store, studies = RatingStore(workspace.root), set()
    with suppress(InputError):  # The stage itself reports a store that cannot be read.
        studies = {listing.file for listing in store.listings()}
    return Recipe(files=[path for path in (store.path, *sorted(studies)) if path.is_file()])


@stage(_recipe, group="readability", version=1)
def ratings(work: Work) -> Iterator[Row]:
    """Each rated sentence that is still in a study: the mean rating, and every rater's own."""
    rows = counted_rows(RatingStore(work.workspace.root), work.account.drops, work.note)
    if not rows and not work.account.drops:
        raise DoesNotApply("Nobody has rated sentences yet. Collect ratings with `glotforge annotate FILE`.")
    yield from rows


STAGES = (ratings,)
