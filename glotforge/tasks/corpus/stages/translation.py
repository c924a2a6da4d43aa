"""English stories in other languages, and stories that switch between them."""

from collections.abc import Iterable, Iterator

from glotforge.build import CORPORA, TARGETS, BuildContext, DoesNotApply, Inputs, each, keys_under, stage
from glotforge.config.names import SOURCE_LANGUAGE, language_of
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import SPLITS, Row
from glotforge.tasks.corpus.code_switching import sentence_id, switch_codes
from glotforge.tasks.corpus.excluding import stories_and_excluded
from glotforge.text.faithfulness import skipped_checks
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.util.drops import Drops
from glotforge.util.iteration import stable_sample
from glotforge.util.progress import notice, tracked
from glotforge.workspace.exclusions import EXCLUDED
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
    return _direction(context, SOURCE_LANGUAGE, context.key)


def _direction(context: BuildContext, *codes: str) -> Direction:
    files = context.models.translator.files
    source, target = map(context.workspace.language, codes)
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


def _stories_to_translate(context: BuildContext, drops: Drops, code: str = SOURCE_LANGUAGE) -> list[Row]:
    """The same stories for every target, so that adding a target changes no other."""
    if code not in context.workspace.wikis:
        raise DoesNotApply(f"There are no English stories to translate. Add {SOURCE_LANGUAGE} to wikis.")
    chosen: list[Row] = []
    for split in SPLITS:
        of_split = (row for row in stories_and_excluded(context.lake, code) if row["split"] == split)
        cap = getattr(context.settings.translation, f"max_{split}")
        for rank, story in enumerate(stable_sample(of_split, "story_id", None, context.settings.seed)):
            if EXCLUDED in story:
                continue
            if rank < cap:
                chosen.append(story)
            else:
                names = {column: story[column] for column in ("story_id", "title", "split")}
                drops.reject(f"over_{split}_cap", story["story_id"], **names)
    return chosen


def _sample_inputs(workspace: Workspace) -> Inputs:
    return Inputs(
        needs=english_stories(workspace), settings=["seed", *(f"translation.{cap}" for cap in CAPS)]
    )


def _translations_inputs(workspace: Workspace, target: str) -> Inputs:
    return _sample_inputs(workspace) | translator_inputs(workspace, [target])


@stage(
    _translations_inputs,
    version=3,
    partitions=TARGETS,
    deps=["stories"],
    check=_warn_if_not_covered,
    occupies="device",
)
def translations(context: BuildContext) -> Iterator[Row]:
    """Machine translations of English stories, sentence by sentence."""
    direction = direction_into_target(context)
    # This table's drops are sentences. The stories over the caps are counted in code_switched_stories.
    yield from _translated(
        context, _stories_to_translate(context, Drops()), direction, context.key, context.drops
    )


def _translated(
    context: BuildContext, stories: list[Row], direction: Direction, target: str, drops: Drops
) -> Iterator[Row]:
    sentences = [(story, *numbered) for story in stories for numbered in enumerate(story["sentences"])]
    for chunk in tracked(f"translating into {target}", sentences, SENTENCES_AT_ONCE):
        results = context.models.translator.translate([text for *_, text in chunk], direction)
        for (story, position, original), result in zip(chunk, results, strict=True):
            row_id = sentence_id(story["story_id"], position)
            row = {"story_id": story["story_id"], "language": target, "text": result.text}
            if result.problem:
                names = {"title": story["title"], "split": story["split"], "sentences": [original]}
                drops.reject(result.problem, row_id, **row, **names)
            else:
                yield row | {"sentence_id": row_id, "position": position}


def _corpus_inputs(workspace: Workspace, corpus: str) -> Inputs:
    targets = workspace.settings.targets
    wanted = [code for code in (SOURCE_LANGUAGE, *targets) if targets and code != language_of(corpus)]
    inputs = Inputs(
        needs=[PartitionId("stories", corpus)],
        settings=[f"translation.{cap}" for cap in CAPS],
        values={"targets": wanted},
    )
    return inputs | translator_inputs(workspace, [corpus, *wanted]) if wanted else inputs


@stage(_corpus_inputs, version=1, partitions=CORPORA, deps=["stories"], occupies="device")
def corpus_translations(context: BuildContext) -> Iterator[Row]:
    """Machine translations of the stories of the user's own corpus, into English and each target."""
    if not (targets := context.value("targets")):
        raise DoesNotApply(f"There is no target to translate {context.key} into.")
    stories = _stories_to_translate(context, context.drops, context.key)
    for target in targets:
        try:
            direction = _direction(context, context.key, target)
        except DoesNotApply as reason:
            context.note(str(reason))
            continue
        for row in _translated(context, stories, direction, target, context.drops.under(target)):
            yield row | {"id": f"{row['sentence_id']}/{target}", "corpus": context.key}


def _code_switched_inputs(workspace: Workspace, _key: str) -> Inputs:
    translated = each("translations", workspace.settings.switched_targets)
    return _sample_inputs(workspace) | Inputs(gathers=translated, settings=["code_switching.max_languages"])


@stage(_code_switched_inputs, version=2, deps=["stories", "translations"])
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
