"""Projects and converts files of labelled text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.api.projection import project
from glotforge.api.text import translate
from glotforge.config.projection import ALIGNING_METHODS, method_named
from glotforge.spans.files import in_order_of, output_format, read_labelled, require_fit, write_passages
from glotforge.spans.passages import Passage
from glotforge.tasks.projection.passages import (
    MAX_WORDS_A_SENTENCE,
    UNTRANSLATED,
    PassageProjector,
    is_untranslated,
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
    file = read_labelled(path)
    targets = None if onto is None else in_order_of(file, read_labelled(onto, labelled=False))
    format_name = output_format(format, file.kind)
    require_fit(file.passages, format_name)
    if format_name not in ("jsonl", "squad") and (
        blank := next((t for t in targets or () if not t.text.strip()), None)
    ):
        raise InputError(f"{blank.place}: the text is blank, which CoNLL cannot hold. Use --format jsonl.")
    projector = PassageProjector(
        lambda sentences, given: project(sentences, source, target, method, onto=given, workspace=workspace),
        lambda questions: translate(questions, source, target, workspace=workspace),
        opened.language(source),
        opened.language(target),
        min_confidence,
        WORDS_ALIGNED_AT_ONCE if method in ALIGNING_METHODS else MAX_WORDS_A_SENTENCE,
    )
    problems: Counter[str] = Counter()
    # SQuAD's layout has no place to mark a paragraph.
    leaves_out = drop_failed or format_name == "squad"

    def projected() -> Iterator[Passage]:
        for number, passage in enumerate(projector.project(file.passages, targets), 1):
            if passage.problem:
                problems[passage.problem.removeprefix(UNTRANSLATED)] += 1
                _warn_of(passage, f"{'Sentence' if file.kind == 'conll' else 'Text'} {number}")
            if not (passage.problem and leaves_out):
                yield passage

    write_passages(projected(), output, format_name, keep_layout)
    if problems:
        fate = "They were left out." if leaves_out else "They are marked; --drop-failed leaves them out."
        notice(f"Not projected: {problems.total():,} of {len(file.passages):,} ({_listed(problems)}). {fate}")
    if lost := projector.lost_questions:
        notice(f"Questions left out: {lost.total():,} ({_listed(lost)}).")
    return dict(problems) | {f"question: {reason}": count for reason, count in lost.items()}


def convert_file(path: str | Path, format: str, *, output: str | Path | None = None) -> None:
    """Write a file of labelled text in another format or scheme. CoNLL keeps its comments and columns."""
    require_harmless(output, [path])
    file = read_labelled(path)
    format_name = output_format(format, file.kind)
    require_fit(file.passages, format_name)
    passages: Sequence[Passage] = file.passages
    if format_name == "squad" and any(passage.problem for passage in passages):
        passages = [passage for passage in passages if not passage.problem]
        notice(f"Texts left out, as they are marked with a problem: {len(file.passages) - len(passages):,}.")
    write_passages(passages, output, format_name, keep_layout=True)


def _warn_of(passage: Passage, name: str) -> None:
    fault = "has no translation" if is_untranslated(passage) else "lacks some of its spans"
    notice(f"{name} {fault} ({str(passage.problem).removeprefix(UNTRANSLATED)}).")


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{reason} {count:,}" for reason, count in counts.most_common())
