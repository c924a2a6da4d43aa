"""English stories in other languages, and stories that switch between them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from assets.stage import DoesNotApply, Recipe, Work, each, stage
from glotforge.corpus.code_switching import sentence_id, switch_codes
from glotforge.faithfulness import LANGUAGE_KEYS, skipped_checks
from glotforge.hashing import digest
from glotforge.iteration import chunks, stable_sample
from glotforge.lake.commits import Address
from glotforge.lake.schemas import SPLITS, Row
from glotforge.progress import notice, progress
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.workspace.folder import Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

SENTENCES_AT_ONCE = 2048
CAPS = {f"max_{split}" for split in SPLITS}


def english_stories(workspace: Workspace) -> list[Address]:
    """The English stories, if the workspace has that wiki."""
    return [Address("stories", SOURCE_LANGUAGE)] if SOURCE_LANGUAGE in workspace.wikis else []


def translator_recipe(
    workspace: Workspace, target: str, needs: list[Address], settings: dict[str, Any]
) -> Recipe:
    """The recipe of a stage that translates into `target`."""
    translation = workspace.settings.translation
    return Recipe(
        needs=needs,
        settings={
            "seed": workspace.settings.seed,
            "translation.beam_size": translation.beam_size,
            **{f"languages/{code}.toml": workspace.language(code).nllb for code in (SOURCE_LANGUAGE, target)},
            **settings,
        },
        models=[translation.model],
        tokenizers=[translation.tokenizer] if translation.tokenizer else [],
    )


def checked_languages(workspace: Workspace, codes: Iterable[str]) -> dict[str, Any]:
    """For a recipe: what the translator and its check read in language files."""
    languages = map(workspace.language, codes)
    read = {*LANGUAGE_KEYS, "segmentation"}
    return {f"languages/{one.code}": digest(one.model_dump(include=read)) for one in languages}


def direction_into_target(work: Work) -> Direction:
    """From English into the partition's language, where the translator covers that."""
    files = work.models.translator.files
    source, target = map(work.workspace.language, (SOURCE_LANGUAGE, work.key))
    if not files.covers(source, target):
        raise DoesNotApply(files.lack(source, target))
    for note in skipped_checks(source, target):
        work.note(note)
    return files.direction(source, target)


def _warn_if_not_covered(workspace: Workspace, target: str) -> None:
    files = TranslationModel.fetch(workspace.hub, workspace.settings.translation)
    languages = [workspace.language(code) for code in (SOURCE_LANGUAGE, target)]
    if not files.covers(*languages):
        notice(files.lack(*languages))


def _caps(workspace: Workspace) -> dict[str, int]:
    return workspace.settings.translation.model_dump(include=CAPS)


def _stories_to_translate(work: Work, drops: Counter[str]) -> list[Row]:
    """The same stories for every target, so that adding a target changes no other."""
    if SOURCE_LANGUAGE not in work.workspace.wikis:
        raise DoesNotApply(f"There are no English stories to translate. Add {SOURCE_LANGUAGE} to wikis.")
    chosen: list[Row] = []
    for split in SPLITS:
        of_split = [row for row in work.rows("stories", SOURCE_LANGUAGE) if row["split"] == split]
        sample = stable_sample(
            of_split, "story_id", _caps(work.workspace)[f"max_{split}"], work.workspace.settings.seed
        )
        drops[f"over_{split}_cap"] += len(of_split) - len(sample)
        chosen += sample
    return chosen


def _translations_recipe(workspace: Workspace, target: str) -> Recipe:
    settings = {"translation": _caps(workspace), **checked_languages(workspace, [SOURCE_LANGUAGE, target])}
    return translator_recipe(workspace, target, english_stories(workspace), settings)


@stage(
    _translations_recipe,
    group="translation",
    version=3,
    partitions="targets",
    deps=["stories"],
    check=_warn_if_not_covered,
)
def translations(work: Work) -> Iterator[Row]:
    """Machine translations of English stories, sentence by sentence."""
    direction = direction_into_target(work)
    # This table's drops are sentences. The stories over the caps are counted in code_switched_stories.
    sentences = [
        (story["story_id"], position, text)
        for story in _stories_to_translate(work, Counter())
        for position, text in enumerate(story["sentences"])
    ]
    with progress(f"translating into {work.key}", len(sentences)) as advance:
        for chunk in chunks(sentences, SENTENCES_AT_ONCE):
            results = work.models.translator.translate([text for *_, text in chunk], direction)
            for (story_id, position, _), result in zip(chunk, results, strict=True):
                if result.problem:
                    work.account.drops[result.problem] += 1
                    continue
                yield {
                    "sentence_id": sentence_id(story_id, position),
                    "language": work.key,
                    "story_id": story_id,
                    "position": position,
                    "text": result.text,
                }
            advance(len(chunk))


def _code_switched_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    return Recipe(
        needs=english_stories(workspace),
        gathers=each("translations", settings.switched_targets),
        settings={
            "seed": settings.seed,
            "translation": _caps(workspace),
            "code_switching.max_languages": settings.code_switching.max_languages,
        },
    )


@stage(_code_switched_recipe, group="translation", version=1, deps=["stories", "translations"])
def code_switched_stories(work: Work) -> Iterator[Row]:
    """English stories with each sentence in a language drawn by lot, beside their English control."""
    settings = work.workspace.settings
    texts = {
        target: {row["sentence_id"]: row["text"] for row in work.rows("translations", target)}
        for target in settings.switched_targets
        if work.has_rows("translations", target)
    }
    if not texts:
        raise DoesNotApply("No target has translations, so no story can switch languages.")
    drops = work.account.drops
    chosen = _stories_to_translate(work, drops)
    yield from switch_codes(
        chosen, SOURCE_LANGUAGE, texts, settings.code_switching.max_languages, settings.seed, drops
    )


STAGES = (translations, code_switched_stories)
