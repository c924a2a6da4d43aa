"""Which rated sentences still count. Each file is a study, and is what its file holds now."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from glotforge.tasks.readability.annotation.roster import Roster
from glotforge.tasks.readability.annotation.sentences import read_sentence_ids
from glotforge.tasks.readability.annotation.store import Listing, RatingStore
from glotforge.util.errors import InputError


def counted_rows(
    store: RatingStore, drops: Counter[str], note: Callable[[str], object]
) -> list[dict[str, Any]]:
    """The store's rows, less those of sentences that were in a study once and are in none now."""
    listings, rows = store.listings(), list(store.rows())
    latest = {listing.file: number for number, listing in enumerate(listings)}
    current = set[str]().union(*(_ids_now(listings[n], listings[n + 1 :], note) for n in latest.values()))
    listed = set[str]().union(*(listing.languages for listing in listings))
    # Earlier releases recorded no studies. But a batch came from one file, so it shows whose a sentence was.
    listed = listed.union(*(batch for batch in store.batches() if batch & listed))
    withdrawn = listed - current
    kept = [row for row in rows if row["sentence_id"] not in withdrawn]
    texts = {row["text"] for row in kept}
    for row in rows:
        if row["sentence_id"] in withdrawn:
            drops["rated_in_another_context" if row["text"] in texts else "corrected_or_removed"] += 1
    if drops:
        note(f"Rated sentences that no study's file holds any more are left out: {drops.total():,}.")
    roster = Roster(store.decisions())
    if roster.withdrawn or roster.merged:
        note(f"Raters withdrawn: {len(roster.withdrawn)}. Names merged into another: {len(roster.merged)}.")
    if alone := store.judgements(with_withdrawn=True).keys() - store.judgements().keys():
        drops["rated_only_by_withdrawn_raters"] = len(alone)
    if unknown := sum(row["sentence_id"] not in listed for row in kept):
        note(
            f"Rated sentences whose file is not known all count: {unknown:,}. "
            "`glotforge annotate FILE` makes a file known."
        )
    return kept


def _ids_now(listing: Listing, later: Sequence[Listing], note: Callable[[str], object]) -> set[str]:
    ids = set(listing.languages)
    if listing.file.is_file():
        try:
            return read_sentence_ids(listing.file)
        except InputError as error:
            note(f"A study counts as it was last opened, since its file cannot be read: {error}")
            return ids
    if any(2 * len(ids & other.languages.keys()) >= len(ids) for other in later):
        return set()  # It was renamed, and goes on under its new name.
    note(f"{listing.file.name} is gone, so its study counts as it was last opened.")
    return ids
