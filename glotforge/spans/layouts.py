"""Rewrites the JSON of other tools as our own rows. A new tool needs one reader in `LAYOUTS`."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from glotforge.formats.jsonlines import parse_json
from glotforge.formats.row import Row, list_names
from glotforge.formats.text import TextFile
from glotforge.spans.offsets import Offsets, first_of, without
from glotforge.spans.reading import Reading
from glotforge.spans.squad import MAX_CHARACTERS
from glotforge.util.errors import InputError

# Each gives the rows that an item holds, and marks those whose labels nobody accepted.
Reader = Callable[[Row, Reading], Iterable[dict[str, Any]]]
PAIR_START = re.compile(r'\s*\[\s*(\[\s*)?".*",\s*\{\s*"entities"')
_ONE_DOCUMENT = re.compile(r"\s*\[\s*([\[{]|$)|\s*\{.*[\[{,]\s*$|\s*\{\s*$")
_ROW_LISTS = ("data", "annotations")  # Hugging Face's run_qa.py; the NER Annotator for spaCy.


def json_items(file: TextFile) -> Iterator[Row]:
    """The objects of JSON Lines or of one JSON document. spaCy's `[text, labels]` pairs become objects."""
    values: Iterable[tuple[str, Any]]
    if _ONE_DOCUMENT.match(file.first_line):
        values = [(str(file.path), parse_json(file.whole(MAX_CHARACTERS), file))]
    else:
        values = (
            (file.place(n), parse_json(line, file, n))
            for n, line in enumerate(file.lines(), 1)
            if line.strip()
        )
    for place, value in values:
        if isinstance(value, dict) and not _has_text(value):
            value = next((value[name] for name in _ROW_LISTS if _is_a_list_of_rows(value, name)), value)
        if isinstance(value, list) and not _is_a_pair(value):
            yield from (item_of(item, f"{file.path}, item {n}") for n, item in enumerate(value, 1))
        else:
            yield item_of(value, place)


def item_of(value: Any, place: str) -> Row:
    """An object, or a pair as one."""
    return Row.of_json({**value[1], "text": value[0]} if _is_a_pair(value) else value, place)


def own_rows(items: Iterable[Row], reading: Reading, labelled: bool) -> list[Row | None]:
    """Each text as our own row, or None if it is left out. Neighbouring questions share their passage."""
    rows: list[Row | None] = []
    for item in items:
        reader = next((reader for applies, reader in LAYOUTS if applies(item)), None)
        for row in reader(item, reading) if reader else [item]:
            if labelled and row.get(_UNACCEPTED):
                reading.note(item.place, "a text that was rejected, skipped or never labelled is left out")
                rows.append(None)
            elif reader is _question_row and rows and (last := rows[-1]) and _is_same_passage(last, row):
                last["questions"] += row["questions"]
            else:
                rows.append(Row(without(row, _UNACCEPTED), item.place))
    return rows


def _label_studio(task: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    done = [
        each
        for each in _objects(task, "annotations") + _objects(task, "completions")
        if not each.get("was_cancelled")
    ]
    done = [each for each in done if each.get("ground_truth")] or done
    if len(done) > 1:
        reading.note(task.place, "a task has several annotations and no ground truth, so the first is read")
    results = [
        each for each in (_objects(done[0], "result") if done else []) if _is_a_region(each.get("value"))
    ]
    texts = [name for name, value in task["data"].items() if isinstance(value, str)]
    targets = {str(each.get("to_name")) for each in results}
    name = first_of(task["data"], [*sorted(targets), "text", *texts[: len(texts) == 1]])
    if name is None or len(targets) > 1:
        raise InputError(f"{task.place}: one of {list_names(texts)} must be the text. Name it text.")
    spans = _regions(Row(each["value"], task.place) for each in results)
    own = {"id": task["id"]} if "id" in task else {}
    yield (
        own
        | without(task["data"], name)
        | {"text": task["data"][name], "spans": spans, _UNACCEPTED: not done}
    )


def _label_studio_min(task: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    names = _region_lists(task)
    yield without(task, *names) | {"spans": _regions(each for name in names for each in _objects(task, name))}


def _prodigy(task: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    row = {**task, _UNACCEPTED: task["answer"] != "accept"}
    if isinstance(spans := task.get("spans", [] if task.get("_view_id") == "ner_manual" else None), list):
        row["spans"] = [s for s in spans if not (isinstance(s, dict) and s.get("answer") in _REFUSALS)]
    yield row


def _spacy_doc(doc: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    """`Doc.to_json()`. Its `spans` are named groups, and its tokens have offsets but no text."""
    text, groups = (
        doc.text("text"),
        Row(doc["spans"] if isinstance(doc.get("spans"), dict) else {}, doc.place),
    )
    spans = [*_objects(doc, "ents"), *(span for name in groups for span in _objects(groups, name))]
    tokens = [text[int(each.number("start")) : int(each.number("end"))] for each in _objects(doc, "tokens")]
    row = without(doc, "ents", "sents", "spans", "tokens") | {"tokens": tokens}
    yield row | ({"spans": spans} if "ents" in doc or groups else {})


def _spacy_training(document: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    """spaCy 2's training files. A tag of "-" means that nobody labelled the token."""
    for paragraph in _objects(document, "paragraphs"):
        for sentence in _objects(paragraph, "sentences"):
            tokens = [token for token in _objects(sentence, "tokens") if token.text("orth").strip()]
            tags = [token.get("ner") or "-" for token in tokens]
            yield {"tokens": [t["orth"] for t in tokens], "tags": tags, _UNACCEPTED: not tags or "-" in tags}


def _question_row(row: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    """Hugging Face's SQuAD, with a list of texts and a list of starts for the answers."""
    asked = {"id": row.place.rpartition(" ")[2]} | without(row, "context", "title")
    if isinstance(row.get("answers"), dict):
        answers = Row(row["answers"], row.place)
        texts, starts = answers.texts("text"), answers.integers("answer_start")
        if len(texts) != len(starts):
            raise InputError(
                f"{row.place}: text and answer_start differ in length. Give each answer a start."
            )
        asked["answers"] = [{"text": a, "answer_start": b} for a, b in zip(texts, starts, strict=True)]
    title = {"title": row["title"]} if "title" in row else {}
    yield title | {"text": row["context"], "questions": [asked], _UNACCEPTED: row.get("answers") is None}


def _wikiann(row: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    """On the Hub, its `spans` only repeat the tags, as in "PER: Mara"."""
    yield without(row, "spans", "langs")


def _other_tags(row: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    name = str(_other_tag_list(row))
    yield without(row, name) | {"tags": row[name]}


def _other_tag_list(row: Row) -> str | None:
    """The name of a list with a tag for each token, in a row that has no labels under the usual names."""
    if not isinstance(row.get("tokens"), list) or first_of(row, ("tags", "ner_tags", "spans", "entities")):
        return None
    lists = {name: row[name] for name in ("labels", "label", "ner") if isinstance(row.get(name), list)}
    return next(
        (name for name, tags in lists.items() if len(tags) == len(row["tokens"]) and "O" in tags), None
    )


_UNACCEPTED = "\0unaccepted"
_REFUSALS = ("reject", "ignore")
LAYOUTS: tuple[tuple[Callable[[Row], object], Reader], ...] = (
    (lambda row: isinstance(row.get("data"), dict) and not _has_text(row), _label_studio),
    (lambda row: _region_lists(row) or _has_no_regions(row), _label_studio_min),
    (lambda row: row.get("answer") in ("accept", *_REFUSALS), _prodigy),
    (lambda row: "ents" in row or isinstance(row.get("spans"), dict), _spacy_doc),
    (lambda row: "paragraphs" in row and not _has_text(row), _spacy_training),
    (lambda row: "context" in row and "question" in row and not _has_text(row), _question_row),
    (lambda row: "langs" in row and "ner_tags" in row, _wikiann),
    (_other_tag_list, _other_tags),
)


def _has_text(row: dict[str, Any]) -> bool:
    return any(name.lower() in ("text", "sentence", "tokens") for name in row)


def _objects(row: Row, name: str) -> list[Row]:
    within = Offsets("", row.place)
    return list(map(within.row, within.items(row, name, limited=False)))


def _is_a_region(value: Any) -> bool:
    return isinstance(value, dict) and "start" in value


def _region_lists(row: Row) -> list[str]:
    firsts = {name: value[0] for name, value in row.items() if isinstance(value, list) and value}
    return [
        name
        for name, first in firsts.items()
        if _is_a_region(first) and "labels" in first and "label" not in first
    ]


def _has_no_regions(row: Row) -> bool:
    """Label Studio's JSON-MIN leaves the list out where an annotator marked nothing."""
    return {"annotation_id", "annotator"} <= row.keys() and not any(isinstance(v, list) for v in row.values())


def _regions(regions: Iterable[Row]) -> list[dict[str, Any]]:
    """A span for each label. Label Studio writes a line break in a region's text as a backslash and an n."""
    spans = []
    for region in regions:
        own = {name: value for name, value in without(region, "labels").items() if "\\n" not in str(value)}
        spans += [own | {"label": label} for label in region.texts("labels") or [""]]
    return spans


def _is_a_pair(value: Any) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == 2
        and isinstance(value[0], str)
        and isinstance(value[1], dict)
    )


def _is_a_list_of_rows(document: dict[str, Any], name: str) -> bool:
    return isinstance(document.get(name), list) and not isinstance(document.get("data"), dict)


def _is_same_passage(one: Row, other: dict[str, Any]) -> bool:
    return isinstance(one.get("questions"), list) and all(
        one.get(n) == other.get(n) for n in ("text", "title")
    )
