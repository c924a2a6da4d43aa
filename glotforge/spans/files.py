"""Tells the formats of labelled text apart, and reads and writes any of them."""

import json
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import regex

from glotforge.formats.compression import content_suffix, open_bytes
from glotforge.formats.delimited import delimited_rows
from glotforge.formats.jsonlines import json_rows, starts_as_json
from glotforge.formats.output import open_output
from glotforge.formats.rows import JSON_SUFFIXES, TABLE_SUFFIXES, plain_rows, stream_rows, write_rows
from glotforge.formats.text import TextFile
from glotforge.spans.conll import Block, Line, read_blocks, sample_columns
from glotforge.spans.conll_files import SCHEMES, conll_lines, conll_passages, flat_spans
from glotforge.spans.json_input import passage_of
from glotforge.spans.json_output import row_of
from glotforge.spans.offsets import require_few
from glotforge.spans.passages import Passage
from glotforge.spans.squad import is_squad, read_squad, squad_of
from glotforge.text.words import Words
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import notice

Kind = Literal["conll", "jsonl", "squad"]
FORMATS = (*SCHEMES, "jsonl", "squad")
CONLL_SUFFIXES = (".conll", ".conllu", ".iob", ".iob2", ".bio")
SPREADSHEET_SUFFIXES = (".csv", ".xlsx", ".xls")
_INSIDE_A_WORD = regex.compile(r"(?<=\p{Cased}\p{M}*)[\p{Cased}\p{M}]")
_SENTENCE_END = regex.compile(r"""\w[.!?。！？؟।]["”»」]?$""")


@dataclass(frozen=True)
class LabelledFile:
    """A file's content. CoNLL stays in `blocks` until passages are asked for, as scoring needs none."""

    path: Path
    kind: Kind
    blocks: Sequence[Block] = ()
    others: Sequence[Passage] = ()

    @cached_property
    def passages(self) -> list[Passage]:
        """Every sentence, row or paragraph."""
        return [*conll_passages(self.blocks, self.path), *self.others]


def read_labelled(path: str | Path, labelled: bool = True) -> LabelledFile:
    """Read any format, known by its content. Unless `labelled`, plain text and tables will do too."""
    path = Path(path)
    if not labelled and content_suffix(path) in SPREADSHEET_SUFFIXES:
        return LabelledFile(path, "jsonl", others=[passage_of(row, labelled) for row in stream_rows(path)])
    with open_bytes(path) as stream:  # Once only, since it may be a pipe.
        if is_squad(stream):
            read = LabelledFile(path, "squad", others=list(read_squad(stream, path, labelled)))
        else:
            read = _read_lines(TextFile(stream, path), labelled)
    if not (read.blocks or read.others):
        raise InputError(f"{path} has no texts. Check that it is the file you meant.")
    for passage in read.others:
        require_few(passage.mentions, passage.place)
    return read


def in_order_of(first: LabelledFile, second: LabelledFile) -> list[Passage]:
    """The second file's passages: by `id` if both files have the same distinct ids, or else as they come."""
    ids, others = ([str(p.fields.get("id")) for p in file.passages] for file in (first, second))
    if len(ids) != len(others):
        raise InputError(
            f"{first.path} has {len(ids):,} sentences or texts, and {second.path} has {len(others):,}. "
            "Give one for each."
        )
    by_id = dict(zip(others, second.passages, strict=True))
    return (
        [by_id[name] for name in ids]
        if len(by_id) == len(ids) and set(ids) == set(by_id)
        else second.passages
    )


def output_format(chosen: str | None, kind: Kind) -> str:
    """The format asked for, or else that of the input."""
    if chosen is None:
        return "bio" if kind == "conll" else kind
    name = {"conll": "bio", "iob2": "bio", "iobes": "bioes"}.get(chosen.lower(), chosen.lower())
    if name not in FORMATS:
        raise ConfigError(f"There is no format called {chosen!r}. Choose from {', '.join(FORMATS)}.")
    return name


def require_fit(passages: Iterable[Passage], format_name: str) -> None:
    """Refuse labels that the format cannot hold, before any work is done on them."""
    for passage in passages:
        if format_name in SCHEMES and not passage.block:
            flat_spans(passage, passage.words)
        elif format_name == "squad" and (passage.spans or passage.events):
            raise InputError(f"{passage.place}: SQuAD's layout holds only answers. Use --format jsonl.")


def write_passages(
    passages: Iterable[Passage], path: str | Path | None, format_name: str, keep_layout: bool = False
) -> None:
    """The output is opened before the first passage is asked for, so that a bad path costs no work."""
    if format_name == "jsonl":
        write_rows(map(row_of, passages), path)
        return
    with open_output(path) as output:
        if format_name == "squad":
            output.write(json.dumps(squad_of(passages), ensure_ascii=False) + "\n")
            return
        for number, passage in enumerate(passages, 1):
            output.write("\n".join(conll_lines(passage, number, format_name, keep_layout)) + "\n\n")


def _read_lines(file: TextFile, labelled: bool) -> LabelledFile:
    lines, columns = sample_columns(file)
    suffix = content_suffix(file.path)
    has_keys = any('":' in line.text for line in lines[:9])  # Bare tokens can start with a bracket too.
    is_conll = labelled or suffix in CONLL_SUFFIXES or columns.tag is not None or columns.token > 0
    if has_keys + starts_as_json(file) + (suffix in JSON_SUFFIXES) >= 2:
        rows = json_rows(file)
    elif not is_conll and suffix in TABLE_SUFFIXES and "text" in file.first_line.lower().split("\t"):
        rows = delimited_rows(file, ["text"])
    elif not is_conll and _is_plain_text(lines):
        rows = plain_rows(file)
    else:
        return LabelledFile(file.path, "conll", read_blocks(file, labelled))
    passages = [passage_of(row, labelled) for row in rows]
    _warn_of_cut_words(passages)
    return LabelledFile(file.path, "jsonl", others=passages)


def _warn_of_cut_words(passages: Sequence[Passage]) -> None:
    """A few such spans are meant. Many show offsets that were counted in some other way."""
    cutting = [
        (passage, mention)
        for passage in passages
        for mention in passage.mentions
        if passage.bounds is None
        and any(_INSIDE_A_WORD.match(passage.text, edge) for edge in (mention.start, mention.end))
    ]
    if cutting:
        passage, first = cutting[0]
        notice(
            f"{passage.place}: the span {reprlib.repr(passage.text[first.start : first.end])} cuts a word "
            f"({len(cutting):,} in all). If that is not meant, check that offsets count Unicode characters."
        )


def _is_plain_text(lines: Sequence[Line]) -> bool:
    """Whether lines without tags hold a text each, and not a token each."""
    filled = [line for line in lines if line.cells and not line.text.startswith("#")]
    if not filled:
        return False
    has_gaps = any(not line.cells for line in lines[filled[0].number : filled[-1].number])
    is_ragged = len({len(line.cells) for line in filled}) > 1
    return (is_ragged and not has_gaps) or 2 * sum(map(_is_a_sentence, filled)) >= len(filled)


def _is_a_sentence(line: Line) -> bool:
    ending = line.text.rstrip()[-200:]
    return bool(_SENTENCE_END.search(ending)) and len(Words.of_text(ending).bounds) > 2
