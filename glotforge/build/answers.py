"""Takes answers from a user's file or function, and accepts a test set's only if they are all there."""

import copy
import reprlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glotforge.formats.row import Row, find_field, list_names
from glotforge.formats.rows import stream_rows
from glotforge.stats.systems import TestSets
from glotforge.util.errors import InputError

Item = dict[str, Any]
INPUT_ID = "input_id"


@dataclass(frozen=True)
class Question:
    """What a system is shown of a task's item, and what it must answer."""

    shown: Sequence[str]
    answer: str
    read: Callable[[Row, Item], Any]
    """The answer in a user's row. An impossible one is an InputError."""
    other_ids: Sequence[str] = ()
    """The item's columns that a file may use as `id` too."""

    def inputs(self, items: Iterable[Item]) -> list[Item]:
        """As a user's system gets them. Neither their ids nor their order says more than their text."""
        rows = (
            {"id": item[INPUT_ID], **{name: item[name] for name in ("test_set", *self.shown)}}
            for item in items
        )
        return copy.deepcopy(sorted(rows, key=lambda row: row["id"]))


def ask_function(
    function: Callable[..., Any], entry: str, question: Question, items: list[Item]
) -> list[Any]:
    """The answers of a function that takes one test set's inputs, and gives one answer or row for each."""
    inputs, test_set = question.inputs(items), items[0]["test_set"]
    ids, given = [row["id"] for row in inputs], _plain(function(inputs))
    if not isinstance(given, list) or len(given) != len(ids):
        found = f"{len(given):,} answers" if isinstance(given, list) else reprlib.repr(given)
        raise InputError(
            f"{entry} returned {found} for the {len(ids):,} inputs of {test_set}. Return one for each."
        )
    rows = (
        Row({"id": id_, **(one if isinstance(one, dict) else {question.answer: one})}, f"answer to {id_!r}")
        for id_, one in zip(ids, given, strict=True)
    )
    answers, _ = _matched(rows, entry, question, {test_set: items}, may_skip=False)
    return answers[test_set]


def _plain(value: Any) -> Any:
    """Arrays, tensors and tuples become lists."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: _plain(part) for name, part in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def read_file(
    path: Path, question: Question, test_sets: TestSets, note: Callable[[str], object]
) -> dict[str, list[Any]]:
    """The answers to each test set that the file has any for, in the order of its items."""
    rows = stream_rows(path, ("id", question.answer), text="id")
    answers, unknown = _matched(rows, str(path), question, test_sets, may_skip=True)
    if unknown:
        note(f"{path.name} has ids that are not among its tests, and are not scored: {list_names(unknown)}.")
    if skipped := [name for name in test_sets if name not in answers]:
        note(f"{path.name} has no answers for {', '.join(skipped)}, so they are not scored.")
    return answers


def _matched(
    rows: Iterable[Row], source: str, question: Question, test_sets: TestSets, may_skip: bool
) -> tuple[dict[str, list[Any]], list[str]]:
    """Also the unknown ids. A bad answer gets no stand-in, since none is the worst under every metric."""
    by_id: dict[str, dict[str, Item]] = defaultdict(dict)
    for item in (item for items in test_sets.values() for item in items):
        for column in (INPUT_ID, *question.other_ids):
            by_id[item[column]][item["test_set"]] = item
    found: dict[str, dict[str, Any]] = {name: {} for name in test_sets if not may_skip}
    unknown, repeated, ambiguous, impossible = list[str](), [], list[str](), {}
    for row in rows:
        given, named = row.text("id").strip(), _test_set_of(row)
        matches = [item for name, item in by_id.get(given, {}).items() if named in ("", name)]
        if len(matches) != 1:
            (ambiguous if matches else unknown).append(given)
            continue
        (item,) = matches
        of_set = found.setdefault(item["test_set"], {})
        if item[INPUT_ID] in of_set:
            repeated.append(given)
        try:
            of_set[item[INPUT_ID]] = question.read(row, item)
        except InputError as error:
            of_set[item[INPUT_ID]], impossible[given] = None, str(error)
    missing = [i[INPUT_ID] for name in found for i in test_sets[name] if i[INPUT_ID] not in found[name]]
    faults = {
        "ids that are in several test sets, and need `test_set`": ambiguous,
        "repeated ids": repeated,
        "missing ids": missing,
        "impossible answers": list(impossible),
    }
    if any(faults.values()) or not found:
        listed = "; ".join(_listed(faults | {"unknown ids": unknown}))
        remedy = next(
            iter(impossible.values()), "Give one answer for each id that `glotforge inputs` writes."
        )
        raise InputError(f"{source} was not scored. It has {listed}. {remedy}")
    return {name: [found[name][item[INPUT_ID]] for item in test_sets[name]] for name in found}, unknown


def _test_set_of(row: Row) -> str:
    field = find_field("test_set", row, row.place)
    return row.text(field).strip() if field and row[field] is not None else ""


def _listed(faults: Mapping[str, Sequence[str]]) -> Iterator[str]:
    return (f"{kind} ({list_names(dict.fromkeys(ids), 5)})" for kind, ids in faults.items() if ids)
