"""Writes one study's ratings to a file."""

import os
from collections.abc import Sequence
from pathlib import Path

from glotforge.formats.rows import write_rows
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.errors import InputError
from glotforge.util.folders import is_release


def export_ratings(store: RatingStore, sentences: Sequence[Sentence], file: Path, output: Path) -> int:
    """Write a row for each rated sentence of `file`, in its order, and say how many there are."""
    rated = {row["sentence_id"]: row for row in store.rows()}
    rows = [rated[sentence.id] for sentence in sentences if sentence.id in rated]
    if not rows and output.is_file() and output.stat().st_size:
        raise InputError(
            f"No sentence of {file} has a rating that counts in {store.path}, so {output} is left as it is. "
            "Check the file and -w DIR."
        )
    write_rows(rows, output)
    # The table learns of the file, so that it counts what the export does. No language changes by this.
    if rows and os.access(store.path, os.W_OK) and not is_release(store.root):
        stored = store.languages()
        store.prepare([s._replace(language=stored.get(s.id, s.language)) for s in sentences], file)
    return len(rows)
