"""English entities on machine translations: to train on, and to compare the methods by."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import zip_longest

from glotforge.build import TARGETS, BuildContext, DoesNotApply, Inputs, stage
from glotforge.config.projection import METHODS, Method
from glotforge.lake.schema import Row
from glotforge.spans import Projection
from glotforge.tasks.ner.stages.source import SOURCE, sentence_of
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.silver import METHODS_WITH_CONFIDENCE, drop_reason, require_confidences
from glotforge.tasks.projection.stages import PROJECTION_DEPS, projection_inputs
from glotforge.text.faithfulness import skipped_checks
from glotforge.util.iteration import stable_sample
from glotforge.workspace.folder import Workspace

DEPS = ["ner_source", *PROJECTION_DEPS]


def projected(context: BuildContext, target: str, method: Method, rows: list[Row]) -> list[Projection]:
    """English rows on their translations. It does not apply where the method cannot use the translator."""
    lang_pair = LanguagePair.of(context.models, target)
    projector = Projector(lang_pair, method)
    if reason := projector.reason_unsupported(given=False):
        raise DoesNotApply(reason)
    projector.announce(context.note, given=False)
    for note in skipped_checks(lang_pair.source, lang_pair.target):
        context.note(note)
    return projector.project(list(map(sentence_of, rows)), ids=[row["sentence_id"] for row in rows])


def reject(context: BuildContext, reason: str, row: Row, projection: Projection) -> None:
    """Keep a sentence out of training."""
    english, text = (" ".join(tokens) for tokens in (row["tokens"], projection.sentence.tokens))
    context.drops.reject(reason, row["sentence_id"], sentences=[english], text=text, story_id=row["story_id"])


def silver_rows(workspace: Workspace) -> tuple[list[Row], int]:
    """The sentences of `ner_silver`, and how many are over the cap."""
    return _sample(workspace, workspace.settings.projection.max_sentences, lambda _: True)


def compared_rows(workspace: Workspace) -> tuple[list[Row], int]:
    """The same for `ner_projections`."""
    return _sample(
        workspace, workspace.settings.ner.max_compared_sentences, lambda row: set(row["tags"]) != {"O"}
    )


def _sample(
    workspace: Workspace, limit: int | None, is_wanted: Callable[[Row], bool]
) -> tuple[list[Row], int]:
    rows = [row for row in workspace.lake.rows(SOURCE) if row["split"] == "train" and is_wanted(row)]
    sample = stable_sample(rows, "sentence_id", limit, workspace.settings.seed)
    return sample, len(rows) - len(sample)


def _silver_inputs(workspace: Workspace, target: str) -> Inputs:
    keys = ["projection.method", "projection.max_sentences", "projection.min_confidence"]
    method = workspace.settings.projection.method
    return Inputs(needs=[SOURCE], settings=keys) | projection_inputs(workspace, [target], [method])


def _check_filter(workspace: Workspace, _target: str) -> None:
    require_confidences(workspace.settings.projection.method, workspace.settings.projection.min_confidence)


@stage(_silver_inputs, version=3, partitions=TARGETS, deps=DEPS, check=_check_filter, occupies="device")
def ner_silver(context: BuildContext) -> Iterator[Row]:
    """English training sentences, translated, with their entities projected."""
    settings = context.settings.projection
    rows, context.drops["over_cap"] = silver_rows(context.workspace)
    translator, is_empty = LanguagePair.of(context.models, context.key).translator, True
    for row, projection in zip(rows, projected(context, context.key, settings.method, rows), strict=True):
        if reason := drop_reason(projection, settings.min_confidence):
            reject(context, reason, row, projection)
            continue
        is_empty = False
        yield {
            **{name: row[name] for name in ("sentence_id", "split", "origin")},
            "language": context.key,
            "method": settings.method,
            "tokens": projection.sentence.tokens,
            "tags": projection.sentence.tags,
            "translator": translator.origin,
            "confidences": projection.confidences if settings.method in METHODS_WITH_CONFIDENCE else None,
        }
    if is_empty:
        context.note(f"No projection into {context.key} was kept, so taggers get no silver data in it.")


def _projections_inputs(workspace: Workspace, target: str) -> Inputs:
    methods = METHODS if workspace.settings.ner.max_compared_sentences else ()
    inputs = Inputs(needs=[SOURCE], settings=["ner.max_compared_sentences"])
    return inputs | projection_inputs(workspace, [target], methods)


@stage(_projections_inputs, version=2, partitions=TARGETS, deps=DEPS, occupies="device")
def ner_projections(context: BuildContext) -> Iterator[Row]:
    """The same few sentences projected by every method, to show where the methods disagree."""
    if not context.settings.ner.max_compared_sentences:
        raise DoesNotApply("The methods were not compared. Set ner.max_compared_sentences to compare them.")
    rows, context.drops["over_cap"] = compared_rows(context.workspace)
    lang_pair = LanguagePair.of(context.models, context.key)
    for method in METHODS:
        if reason := Projector(lang_pair, method).reason_unsupported(given=False):
            context.note(reason)
            continue
        for row, projection in zip(rows, projected(context, context.key, method, rows), strict=True):
            spans = zip_longest(projection.sentence.spans, projection.origins, projection.confidences)
            yield {
                "projection_id": f"{row['sentence_id']}/{method}",
                "language": context.key,
                "sentence_id": row["sentence_id"],
                "method": method,
                "source_tokens": row["tokens"],
                "source_tags": row["tags"],
                "tokens": projection.sentence.tokens,
                "spans": [{**asdict(span), "origin": n, "confidence": score} for span, n, score in spans],
                "problem": projection.problem,
                "translator": lang_pair.translator.origin,
            }
