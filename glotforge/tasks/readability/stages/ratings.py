"""The ratings that people gave on the annotation page."""

from collections.abc import Iterator
from contextlib import suppress

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.lake.schema import Row
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.tasks.readability.annotation.studies import counted_rows
from glotforge.util.errors import InputError
from glotforge.workspace.folder import Workspace


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    store, studies = RatingStore(workspace.root), set()
    with suppress(InputError), store.snapshot() as copy:  # The stage itself reports one that cannot be read.
        studies = {listing.file for listing in copy.listings()}
    return Inputs(files=[path for path in (store.path, *sorted(studies)) if path.is_file()])


@stage(_inputs, version=1)
def ratings(context: BuildContext) -> Iterator[Row]:
    """Each rated sentence that is still in a study: the mean rating, and every rater's own."""
    with RatingStore(context.workspace.root).snapshot() as store:
        rows = counted_rows(store, context.drops, context.note)
    if not rows and not context.drops:
        raise DoesNotApply("Nobody has rated sentences yet. Collect ratings with `glotforge annotate FILE`.")
    yield from rows
