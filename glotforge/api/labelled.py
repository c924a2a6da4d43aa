"""Projects and converts files of labelled text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.api.projection import project
from glotforge.api.text import translate
from glotforge.config.projection import ALIGNING_METHODS, method_named
from glotforge.formats.row import list_names
from glotforge.spans.conll_files import SCHEMES
from glotforge.spans.files import (
    UNMARKED_FORMATS,
    LabelledFile,
    in_order_of,
    output_format,
    read_labelled,
    require_fit,
    write_passages,
)
from glotforge.spans.passages import Passage
from glotforge.spans.reading import Reading
from glotforge.tasks.projection.passages import (
    MAX_WORDS_A_SENTENCE,
    UNTRANSLATED,
    PassageProjector,
    is_untranslated,
    with_source,
)
from glotforge.tasks.projection.silver import require_confidences
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import notice
from glotforge.workspace.protection import require_harmless

# Word alignment reads a paragraph whole, and needs no guess at which sentences belong together.
WORDS_ALIGNED_AT_ONCE = 400


def project_file(
    path: str | Path,
    source: str,
    target: str,
    method: str | None = None,
    *,
    onto: str | Path | None = None,
    output: str | Path | None = None,
    format: str | None = None,
    keep_layout: bool = False,
    drop_failed: bool = False,
    min_confidence: float | None = None,
    translator: str | Path | None = None,
    workspace: str | Path = ".",
) -> dict[str, int]:
    """Project a file's spans, events and answers onto its translation, or onto the texts of the file `onto`.

    The result goes to `output`, or to standard output. Returns how many texts failed, by reason.
    The default method is the workspace's `projection.method`.
    """
    require_harmless(output, [path, onto], workspace)
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise ConfigError(f"The least confidence is {min_confidence}. Give a number from 0 to 1.")
    opened = open_models(workspace).workspace
    method = opened.settings.projection.method if method is None else method_named(method)
    require_confidences(method, min_confidence)
    file = _read(path, Reading())
    targets = None if onto is None else in_order_of(file, read_labelled(onto, labelled=False))
    format_name = output_format(format, file.kind)
    require_fit(file.passages, format_name)
    leaves_out = drop_failed or format_name in UNMARKED_FORMATS
    blank = next((given for given in targets or () if not given.text.strip()), None)
    if blank and format_name in SCHEMES and not leaves_out:
        raise InputError(
            f"{blank.place}: the text is blank, which CoNLL cannot hold. Use --drop-failed or --format jsonl."
        )
    projector = PassageProjector(
        lambda sentences, given: project(
            sentences, source, target, method, onto=given, translator=translator, workspace=workspace
        ),
        lambda questions: translate(questions, source, target, model=translator, workspace=workspace),
        opened.language(source),
        opened.language(target),
        min_confidence,
        WORDS_ALIGNED_AT_ONCE if method in ALIGNING_METHODS else MAX_WORDS_A_SENTENCE,
    )
    problems: Counter[str] = Counter()

    def projected() -> Iterator[Passage]:
        for number, passage in enumerate(projector.project(file.passages, targets), 1):
            if passage.problem:
                problems[passage.problem.removeprefix(UNTRANSLATED)] += 1
                _warn_of(passage, f"{'Sentence' if file.kind == 'conll' else 'Text'} {number}")
            if not (passage.problem and leaves_out):
                yield (
                    passage
                    if format_name == "squad"
                    else with_source(passage, file.passages[number - 1], number)
                )

    write_passages(projected(), output, format_name, keep_layout)
    if problems:
        fate = "They were left out." if leaves_out else "They are marked; --drop-failed leaves them out."
        notice(f"Not projected: {problems.total():,} of {len(file.passages):,} ({_listed(problems)}). {fate}")
    if lost := projector.lost_questions:
        notice(f"Questions left out: {lost.total():,} ({_listed(lost)}).")
    return dict(problems) | {f"question: {reason}": count for reason, count in lost.items()}


def convert_file(
    path: str | Path,
    format: str,
    *,
    output: str | Path | None = None,
    classes: Sequence[str] = (),
    tag_column: int | None = None,
    offsets: str | None = None,
) -> None:
    """Write a file of labelled text in another format or scheme. CoNLL keeps its comments and columns.

    `classes` names class numbers, `tag_column` counts from 1, and `offsets` says what offsets count.
    """
    require_harmless(output, [path])
    file = _read(path, Reading(classes, tag_column, offsets))
    format_name = output_format(format, file.kind)
    require_fit(file.passages, format_name)
    write_passages(file.passages, output, format_name, keep_layout=True)


def _read(path: str | Path, reading: Reading) -> LabelledFile:
    file = read_labelled(path, reading=reading)
    if file.blocks:
        file.blocks[0].columns.announce(path)
    if not any(passage.mentions or passage.questions for passage in file.passages):
        lists = {
            name for each in file.others for name, value in each.fields.items() if isinstance(value, list)
        }
        notice(
            f"{path} marks no spans at all."
            + f" Not read as spans: {list_names(sorted(lists))}." * bool(lists)
        )
    return file


def _warn_of(passage: Passage, name: str) -> None:
    fault = "has no translation" if is_untranslated(passage) else "lacks some of its spans"
    notice(f"{name} {fault} ({str(passage.problem).removeprefix(UNTRANSLATED)}).")


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{reason} {count:,}" for reason, count in counts.most_common())
