"""Tells the formats of labelled text apart, and reads and writes any of them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import regex

from glotforge.formats.compression import content_suffix, open_bytes
from glotforge.formats.delimited import delimited_rows
from glotforge.formats.jsonlines import starts_as_json
from glotforge.formats.output import open_output
from glotforge.formats.row import Row
from glotforge.formats.rows import JSON_SUFFIXES, TABLE_SUFFIXES, json_line, stream_rows, write_rows
from glotforge.formats.text import TextFile
from glotforge.spans.columns import Line
from glotforge.spans.conll import Block, read_blocks, sample_columns
from glotforge.spans.conll_files import SCHEMES, conll_lines, conll_passages, flat_spans
from glotforge.spans.hugging_face import question_rows, tag_rows
from glotforge.spans.json_input import passages_of
from glotforge.spans.json_output import row_of
from glotforge.spans.layouts import PAIR_START, json_items, own_rows
from glotforge.spans.offsets import require_few
from glotforge.spans.passages import Passage
from glotforge.spans.reading import Reading
from glotforge.spans.squad import is_squad, read_squad, squad_of
from glotforge.text.words import Words
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import notice

Kind = Literal["conll", "jsonl", "squad"]
FORMATS = (*SCHEMES, "jsonl", "squad", "hf-ner", "hf-qa")
ANSWER_FORMATS = ("squad", "hf-qa")
# These have no place to mark a text that failed.
UNMARKED_FORMATS = (*ANSWER_FORMATS, "hf-ner")
CONLL_SUFFIXES = (".conll", ".conllu", ".iob", ".iob2", ".bio")
SPREADSHEET_SUFFIXES = (".csv", ".xlsx", ".xls")
_SENTENCE_END = regex.compile(r"""\w[.!?。！？؟।]["”»」]?$""")


@dataclass(frozen=True)
class LabelledFile:
    """A file's content. CoNLL stays in `blocks` until passages are asked for, as scoring needs none."""

    path: Path
    kind: Kind
    blocks: Sequence[Block] = ()
    others: Sequence[Passage] = ()
    left_out: frozenset[int] = frozenset()
    """The positions that texts without accepted labels had among the others."""
    by_line: Sequence[Passage] = ()
    """Plain text with its blank lines, which may be spacing or missing translations."""

    @cached_property
    def passages(self) -> list[Passage]:
        """Every sentence, row or paragraph."""
        return [*conll_passages(self.blocks, self.path), *self.others]


def read_labelled(path: str | Path, labelled: bool = True, reading: Reading | None = None) -> LabelledFile:
    """Read any format, known by its content. Unless `labelled`, plain text and tables will do too."""
    path, reading = Path(path), reading or Reading()
    if not labelled and content_suffix(path) in SPREADSHEET_SUFFIXES:
        return labelled_rows(path, stream_rows(path), labelled, reading)
    with open_bytes(path) as stream:  # Once only, since it may be a pipe.
        if is_squad(stream):
            read = LabelledFile(path, "squad", others=list(read_squad(stream, path, labelled, reading)))
        else:
            read = _read_lines(TextFile(stream, path), labelled, reading)
    reading.announce()
    if not (read.blocks or read.others):
        raise InputError(f"{path} has no texts. Check that it is the file you meant.")
    for passage in read.others:
        require_few(passage.mentions, passage.place)
    return read


def labelled_rows(path: Path, items: Iterable[Row], labelled: bool, reading: Reading) -> LabelledFile:
    """The texts of rows in any tool's layout."""
    rows = own_rows(items, reading, labelled)
    passages = passages_of([row for row in rows if row is not None], labelled, reading)
    reading.announce()
    left_out = frozenset(number for number, row in enumerate(rows) if row is None)
    return LabelledFile(path, "jsonl", others=passages, left_out=left_out)


def in_order_of(first: LabelledFile, second: LabelledFile) -> list[Passage]:
    """The second file's passages: by `id` if both files have the same distinct ids, or else as they come."""
    passages = _paired(first, second)
    ids, others = ([str(p.fields.get("id")) for p in side] for side in (first.passages, passages))
    if len(ids) != len(others):
        raise InputError(
            f"{first.path} has {len(ids):,} sentences or texts, and {second.path} has {len(others):,}. "
            "Give one for each."
        )
    by_id = dict(zip(others, passages, strict=True))
    return [by_id[name] for name in ids] if len(by_id) == len(ids) and set(ids) == set(by_id) else passages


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
        elif format_name == "hf-ner":
            flat_spans(passage, passage.words, format_name)
        elif format_name in ANSWER_FORMATS and (passage.spans or passage.events):
            raise InputError(f"{passage.place}: SQuAD's layout holds only answers. Use --format jsonl.")


def write_passages(
    passages: Iterable[Passage], path: str | Path | None, format_name: str, keep_layout: bool = False
) -> None:
    """The output is opened before the first passage is asked for, so that a bad path costs no work."""
    _require_true_name(path, format_name)
    if format_name in UNMARKED_FORMATS:
        passages = _whole(passages, format_name)
    if format_name == "jsonl":
        write_rows(map(row_of, passages), path)
        return
    with open_output(path) as output:
        if format_name == "squad":
            output.write(json.dumps(squad_of(passages), ensure_ascii=False) + "\n")
        elif format_name == "hf-ner":
            output.writelines(map(json_line, tag_rows(passages)))
        elif format_name == "hf-qa":
            lines = map(json_line, question_rows(passages))
            if path is not None and content_suffix(Path(path)) == ".json":  # run_qa.py looks under `data`.
                output.write('{"data": [\n' + ",\n".join(map(str.rstrip, lines)) + "\n]}\n")
            else:
                output.writelines(lines)
        else:
            for number, passage in enumerate(passages, 1):
                output.write("\n".join(conll_lines(passage, number, format_name, keep_layout)) + "\n\n")


def _require_true_name(path: str | Path | None, format_name: str) -> None:
    """Other programs read a file by its name. CoNLL is often named .tsv, and `jsonl` can be a workbook."""
    suffix = content_suffix(Path(path or ""))
    fitting = (".tsv", ".tab") if format_name in SCHEMES else (".xlsx",) if format_name == "jsonl" else ()
    if suffix in TABLE_SUFFIXES and suffix not in fitting:
        raise InputError(
            f"{path} names a table, but the format {format_name} does not write {suffix}. "
            "Choose another name, or for a table use --format jsonl with a name that ends in .xlsx."
        )


def _whole(passages: Iterable[Passage], format_name: str) -> Iterator[Passage]:
    failed = 0
    for passage in passages:
        require_fit([passage], format_name)
        failed += bool(passage.problem)
        if not passage.problem:
            yield passage
    if failed:
        notice(f"Texts left out, as they are marked with a problem: {failed:,}.")


def _paired(first: LabelledFile, second: LabelledFile) -> list[Passage]:
    """Blank lines count, and texts that the first file left out go too, if the numbers then agree."""
    count = len(first.passages) + len(first.left_out)
    if len(second.passages) != len(first.passages) or (first.left_out and len(second.by_line) == count):
        for passages in (second.passages, second.by_line):
            if len(passages) >= count and not any(passage.text for passage in passages[count:]):
                return [passage for n, passage in enumerate(passages[:count]) if n not in first.left_out]
    return second.passages


def _read_lines(file: TextFile, labelled: bool, reading: Reading) -> LabelledFile:
    lines, columns = sample_columns(file)
    suffix = content_suffix(file.path)
    has_keys = any('":' in line.text for line in lines[:9])  # Bare tokens can start with a bracket too.
    is_conll = labelled or suffix in CONLL_SUFFIXES or columns.tag is not None or columns.token > 0
    opens_json = starts_as_json(file) or bool(PAIR_START.match(file.first_line))
    if has_keys + opens_json + (suffix in JSON_SUFFIXES) >= 2:
        return labelled_rows(file.path, json_items(file), labelled, reading)
    if not is_conll and suffix in TABLE_SUFFIXES and "text" in file.first_line.lower().split("\t"):
        return labelled_rows(file.path, delimited_rows(file, ["text"]), labelled, reading)
    if not is_conll and _is_plain_text(lines):
        every = [Passage(line.strip(), place=file.place(number)) for number, line in file.aligned_lines()]
        return LabelledFile(file.path, "jsonl", others=[each for each in every if each.text], by_line=every)
    return LabelledFile(file.path, "conll", read_blocks(file, labelled, reading))


def _is_plain_text(lines: Sequence[Line]) -> bool:
    """Whether lines without tags hold a text each, and not a token each."""
    filled = [line for line in lines if line.cells and not line.text.startswith("#")]
    if not filled:
        return False
    has_gaps = any(not line.cells for line in lines[filled[0].number : filled[-1].number])
    widths = Counter(len(line.cells) for line in filled)
    # With gaps, a few odd lines are faults in CoNLL, and many are sentences of different lengths.
    is_ragged = len(widths) > 1 and (
        not has_gaps or (3 * max(widths.values()) <= 2 * len(filled) and 3 * widths[1] <= len(filled))
    )
    return is_ragged or 2 * sum(map(_is_a_sentence, filled)) >= len(filled)


def _is_a_sentence(line: Line) -> bool:
    ending = line.text.rstrip()[-200:]
    return bool(_SENTENCE_END.search(ending)) and len(Words.of_text(ending).bounds) > 2
