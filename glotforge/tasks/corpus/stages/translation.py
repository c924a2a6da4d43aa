"""English stories in other languages, and stories that switch between them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from glotforge.build import BuildContext, DoesNotApply, Inputs, each, keys_under, stage
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import SPLITS, Row
from glotforge.tasks.corpus.code_switching import sentence_id, switch_codes
from glotforge.text.faithfulness import skipped_checks
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.util.iteration import stable_sample
from glotforge.util.progress import notice, tracked
from glotforge.workspace.folder import Workspace

SENTENCES_AT_ONCE = 2048
CAPS = [f"max_{split}" for split in SPLITS]


def english_stories(workspace: Workspace) -> list[PartitionId]:
    """The English stories, if the workspace has that wiki."""
    return [PartitionId("stories", SOURCE_LANGUAGE)] if SOURCE_LANGUAGE in workspace.wikis else []


def translator_inputs(workspace: Workspace, codes: Iterable[str]) -> Inputs:
    """For a stage that translates between English and these languages."""
    translation = workspace.settings.translation
    return Inputs(
        settings=["seed", *keys_under("translation", translation, but=CAPS)],
        languages=list(dict.fromkeys([SOURCE_LANGUAGE, *codes])),
        models=[translation.model],
        tokenizers=[translation.tokenizer] if translation.tokenizer else [],
    )


def direction_into_target(context: BuildContext) -> Direction:
    """From English into the partition's language, where the translator covers that."""
    files = context.models.translator.files
    source, target = map(context.workspace.language, (SOURCE_LANGUAGE, context.key))
    if not files.covers(source, target):
        raise DoesNotApply(files.reason_unsupported(source, target))
    for note in skipped_checks(source, target):
        context.note(note)
    return files.direction(source, target)


def _warn_if_not_covered(workspace: Workspace, target: str) -> None:
    files = TranslationModel.fetch(workspace.hub, workspace.settings.translation)
    languages = [workspace.language(code) for code in (SOURCE_LANGUAGE, target)]
    if not files.covers(*languages):
        notice(files.reason_unsupported(*languages))


def _stories_to_translate(context: BuildContext, drops: Counter[str]) -> list[Row]:
    """The same stories for every target, so that adding a target changes no other."""
    if SOURCE_LANGUAGE not in context.workspace.wikis:
        raise DoesNotApply(f"There are no English stories to translate. Add {SOURCE_LANGUAGE} to wikis.")
    chosen: list[Row] = []
    for split in SPLITS:
        of_split = [row for row in context.rows("stories", SOURCE_LANGUAGE) if row["split"] == split]
        sample = stable_sample(
            of_split, "story_id", getattr(context.settings.translation, f"max_{split}"), context.settings.seed
        )
        drops[f"over_{split}_cap"] += len(of_split) - len(sample)
        chosen += sample
    return chosen


def _sample_inputs(workspace: Workspace) -> Inputs:
    return Inputs(
        needs=english_stories(workspace), settings=["seed", *(f"translation.{cap}" for cap in CAPS)]
    )


def _translations_inputs(workspace: Workspace, target: str) -> Inputs:
    return _sample_inputs(workspace) | translator_inputs(workspace, [target])


@stage(_translations_inputs, version=3, partitions="targets", deps=["stories"], check=_warn_if_not_covered)
def translations(context: BuildContext) -> Iterator[Row]:
    """Machine translations of English stories, sentence by sentence."""
    direction = direction_into_target(context)
    # This table's drops are sentences. The stories over the caps are counted in code_switched_stories.
    sentences = [
        (story["story_id"], position, text)
        for story in _stories_to_translate(context, Counter())
        for position, text in enumerate(story["sentences"])
    ]
    for chunk in tracked(f"translating into {context.key}", sentences, SENTENCES_AT_ONCE):
        results = context.models.translator.translate([text for *_, text in chunk], direction)
        for (story_id, position, _), result in zip(chunk, results, strict=True):
            if result.problem:
                context.drops[result.problem] += 1
                continue
            yield {
                "sentence_id": sentence_id(story_id, position),
                "language": context.key,
                "story_id": story_id,
                "position": position,
                "text": result.text,
            }


def _code_switched_inputs(workspace: Workspace, _key: str) -> Inputs:
    translated = each("translations", workspace.settings.switched_targets)
    return _sample_inputs(workspace) | Inputs(gathers=translated, settings=["code_switching.max_languages"])


@stage(_code_switched_inputs, version=1, deps=["stories", "translations"])
def code_switched_stories(context: BuildContext) -> Iterator[Row]:
    """English stories with each sentence in a language that is sampled, beside their English control."""
    settings = context.settings
    texts = {
        target: {row["sentence_id"]: row["text"] for row in context.rows("translations", target)}
        for target in settings.targets
        if context.has_rows("translations", target)
    }
    if not texts:
        raise DoesNotApply("No target has translations, so no story can switch languages.")
    drops = context.drops
    chosen = _stories_to_translate(context, drops)
    yield from switch_codes(
        chosen, SOURCE_LANGUAGE, texts, settings.code_switching.max_languages, settings.seed, drops
    )
