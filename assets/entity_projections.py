"""English entities on machine translations: to train on, and to compare the methods by."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import zip_longest
from typing import Any

from assets.entity_source import SOURCE, labels_of, sentence_of
from assets.experiments import capped
from assets.projection import PROJECTION_DEPS, projection_recipe
from assets.stage import DoesNotApply, Recipe, Work, stage
from glotforge.faithfulness import skipped_checks
from glotforge.lake.schemas import Row
from glotforge.projection.projector import open_projector
from glotforge.projection.settings import METHODS
from glotforge.spans import Projection
from glotforge.tagging.silver import METHODS_WITH_CONFIDENCE, project_all, require_confidences, unfitness
from glotforge.workspace.folder import Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

DEPS = ["ner_source", *PROJECTION_DEPS]


def with_projections(
    recipe: Recipe, workspace: Workspace, targets: Iterable[str], methods: Iterable[str]
) -> Recipe:
    """The recipe of a stage that also projects between English and each target, with each method."""
    parts = [(m, projection_recipe(workspace, target, m, [], {})) for m in methods for target in targets]
    settings = dict(recipe.settings)
    for method, part in parts:
        settings |= {
            name.replace("projection.", f"projection.{method}."): v for name, v in part.settings.items()
        }
    recipes = [recipe, *(part for _, part in parts)]
    lists: dict[str, Any] = {
        name: list(dict.fromkeys(item for one in recipes for item in getattr(one, name)))
        for name in ("needs", "gathers", "models", "tokenizers", "datasets", "files")
    }
    return replace(recipe, settings=settings, **lists)


def _projected(work: Work, method: str, rows: list[Row]) -> Iterator[tuple[Row, Projection]]:
    projector = open_projector(work.models, method)
    languages = work.workspace.language(SOURCE_LANGUAGE), work.workspace.language(work.key)
    if lack := projector.lack(*languages, given=False):
        raise DoesNotApply(lack)
    for note in [*projector.notes(*languages), *skipped_checks(*languages)]:
        work.note(note)
    return zip(rows, project_all(projector, list(map(sentence_of, rows)), *languages), strict=True)


def _training_rows(work: Work) -> Iterator[Row]:
    return (row for row in work.lake.rows(SOURCE) if row["split"] == "train")


def _silver_recipe(workspace: Workspace, target: str) -> Recipe:
    settings = workspace.settings.projection
    filters = {
        "projection.max_sentences": settings.max_sentences,
        "projection.min_confidence": settings.min_confidence,
    }
    return projection_recipe(workspace, target, settings.method, [SOURCE], filters)


def _check_filter(workspace: Workspace, _target: str) -> None:
    require_confidences(workspace.settings.projection.method, workspace.settings.projection.min_confidence)


@stage(_silver_recipe, group="entities", version=3, partitions="targets", deps=DEPS, check=_check_filter)
def ner_silver(work: Work) -> Iterator[Row]:
    """English training sentences, translated, with their entities carried over."""
    settings = work.workspace.settings.projection
    rows = capped(work, _training_rows(work), "sentence_id", settings.max_sentences, "over_cap")
    for row, projection in _projected(work, settings.method, rows):
        if reason := unfitness(projection, settings.min_confidence):
            work.account.drops[reason] += 1
            continue
        yield {
            **{name: row[name] for name in ("sentence_id", "split", "origin")},
            "language": work.key,
            "method": settings.method,
            **labels_of(projection.sentence),
            "confidences": projection.confidences if settings.method in METHODS_WITH_CONFIDENCE else None,
        }


def _projections_recipe(workspace: Workspace, target: str) -> Recipe:
    limit = workspace.settings.ner.max_compared_sentences
    recipe = Recipe(needs=[SOURCE], settings={"ner.max_compared_sentences": limit})
    return with_projections(recipe, workspace, [target], METHODS if limit else [])


@stage(_projections_recipe, group="entities", version=2, partitions="targets", deps=DEPS)
def ner_projections(work: Work) -> Iterator[Row]:
    """The same few sentences projected by every method, to show where the methods disagree."""
    if not (limit := work.workspace.settings.ner.max_compared_sentences):
        raise DoesNotApply("The methods were not compared. Set ner.max_compared_sentences to compare them.")
    with_entities = (row for row in _training_rows(work) if set(row["tags"]) != {"O"})
    rows = capped(work, with_entities, "sentence_id", limit, "over_cap")
    for method in METHODS:
        for row, projection in _projected(work, method, rows):
            spans = zip_longest(projection.sentence.spans, projection.origins, projection.confidences)
            yield {
                "projection_id": f"{row['sentence_id']}/{method}",
                "language": work.key,
                "sentence_id": row["sentence_id"],
                "method": method,
                "source_tokens": row["tokens"],
                "source_tags": row["tags"],
                "tokens": projection.sentence.tokens,
                "spans": [{**asdict(span), "origin": n, "confidence": chance} for span, n, chance in spans],
                "problem": projection.problem,
            }
