"""English entities on machine translations: to train on, and to compare the methods by."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import zip_longest

from glotforge.build import TARGETS, BuildContext, DoesNotApply, Inputs, stage
from glotforge.config.projection import METHODS, Method
from glotforge.lake.schema import Row
from glotforge.spans import Projection
from glotforge.tasks.ner.stages.source import SOURCE, labels_of, sentence_of
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.silver import METHODS_WITH_CONFIDENCE, drop_reason, require_confidences
from glotforge.tasks.projection.stages import PROJECTION_DEPS, projection_inputs
from glotforge.text.faithfulness import skipped_checks
from glotforge.workspace.folder import Workspace

DEPS = ["ner_source", *PROJECTION_DEPS]


def _projected(context: BuildContext, method: Method, rows: list[Row]) -> Iterator[tuple[Row, Projection]]:
    lang_pair = LanguagePair.of(context.models, context.key)
    projector = Projector(lang_pair, method)
    if reason := projector.reason_unsupported(given=False):
        raise DoesNotApply(reason)
    projector.announce(context.note, given=False)
    for note in skipped_checks(lang_pair.source, lang_pair.target):
        context.note(note)
    return zip(rows, projector.project(list(map(sentence_of, rows))), strict=True)


def _training_rows(context: BuildContext) -> Iterator[Row]:
    return (row for row in context.lake.rows(SOURCE) if row["split"] == "train")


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
    rows = context.capped(_training_rows(context), "sentence_id", settings.max_sentences, "over_cap")
    for row, projection in _projected(context, settings.method, rows):
        if reason := drop_reason(projection, settings.min_confidence):
            english, text = (" ".join(tokens) for tokens in (row["tokens"], projection.sentence.tokens))
            context.drops.reject(
                reason, row["sentence_id"], sentences=[english], text=text, story_id=row["story_id"]
            )
            continue
        yield {
            **{name: row[name] for name in ("sentence_id", "split", "origin")},
            "language": context.key,
            "method": settings.method,
            **labels_of(projection.sentence),
            "confidences": projection.confidences if settings.method in METHODS_WITH_CONFIDENCE else None,
        }


def _projections_inputs(workspace: Workspace, target: str) -> Inputs:
    methods = METHODS if workspace.settings.ner.max_compared_sentences else ()
    inputs = Inputs(needs=[SOURCE], settings=["ner.max_compared_sentences"])
    return inputs | projection_inputs(workspace, [target], methods)


@stage(_projections_inputs, version=2, partitions=TARGETS, deps=DEPS, occupies="device")
def ner_projections(context: BuildContext) -> Iterator[Row]:
    """The same few sentences projected by every method, to show where the methods disagree."""
    if not (limit := context.settings.ner.max_compared_sentences):
        raise DoesNotApply("The methods were not compared. Set ner.max_compared_sentences to compare them.")
    with_entities = (row for row in _training_rows(context) if set(row["tags"]) != {"O"})
    rows = context.capped(with_entities, "sentence_id", limit, "over_cap")
    for method in METHODS:
        for row, projection in _projected(context, method, rows):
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
            }
