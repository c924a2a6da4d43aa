"""The parts of the check, in the order in which they are tried."""

import unicodedata

import regex

from glotforge.languages import Language
from glotforge.text.faithfulness import language, names, negation, numbers, overlap, repetition
from glotforge.text.faithfulness.pair import Pair
from glotforge.text.language_check import labels_of

FAULTS = {
    "empty": overlap.is_empty,
    "repeats": repetition.repeats,
    "copies_source": language.copies_source,
    "wrong_script": language.is_in_another_script,
    "wrong_language": language.is_in_another_language,
    "changes_negation": negation.changes_negation,
    "changes_number": numbers.changes_number,
    "changes_name": names.changes_name,
    "wrong_length": overlap.has_wrong_length,
    "unrelated": overlap.is_unrelated,
}


def find_fault(original: str, generated: str, source: Language, target: Language) -> str | None:
    """The first of `FAULTS` that `generated` has, or None. Within one language it may leave things out."""
    pair = Pair(_plain(original), _plain(generated), source, target)
    if pair.is_rewriting and pair.original == pair.generated:
        return None
    return next((fault for fault, is_found in FAULTS.items() if is_found(pair)), None)


def changes_number(original: str, generated: str, source: Language, target: Language) -> bool:
    """That part of the check alone, for phrases."""
    return numbers.changes_number(Pair(_plain(original), _plain(generated), source, target))


def skipped_checks(*languages: Language) -> list[str]:
    """A note for each language in which part of the check cannot be made."""
    notes = []
    for one in {one.code: one for one in languages}.values():
        needs = {
            "negation": one.faithfulness.negations,
            "numbers in words": one.faithfulness.numbers,
            "language (beyond its script)": labels_of(one),
        }
        if skipped := [part for part, data in needs.items() if not data]:
            notes.append(
                f"Text in {one.name} is not checked for {', '.join(skipped)}. "
                f"See `[faithfulness]` and `identified_as` in languages/{one.code}.toml."
            )
    return notes


def _plain(text: str) -> str:
    text = regex.sub(r"(?<=\d)(?=\p{No})", " ", text)  # 14½ is not 141/2.
    return unicodedata.normalize("NFKC", text).replace("’", "'").replace("\xad", "")
