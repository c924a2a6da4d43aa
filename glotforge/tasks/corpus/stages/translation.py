"""English stories in other languages, and stories that switch between them."""

from collections.abc import Iterable, Iterator

from glotforge.build import CORPORA, TARGETS, BuildContext, DoesNotApply, Inputs, each, keys_under, stage
from glotforge.config.names import SOURCE_LANGUAGE, language_of
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import SPLITS, Row
from glotforge.models.chunking import chunk_size
from glotforge.tasks.corpus.code_switching import sentence_id, switch_codes
from glotforge.tasks.corpus.excluding import stories_and_excluded
from glotforge.text.faithfulness import skipped_checks
from glotforge.translation.machines import PROMPT
from glotforge.translation.protocol import AnyTranslator
from glotforge.util.drops import Drops
from glotforge.util.hashing import digest
from glotforge.util.iteration import stable_sample
from glotforge.util.progress import notice, tracked
from glotforge.util.user_code import file_of
from glotforge.workspace.exclusions import EXCLUDED
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.translators import files_of, translator_for

SENTENCES_AT_ONCE = 2048
CAPS = [f"max_{split}" for split in SPLITS]


def english_stories(workspace: Workspace) -> list[PartitionId]:
    """The English stories, if the workspace has that wiki."""
    return [PartitionId("stories", SOURCE_LANGUAGE)] if SOURCE_LANGUAGE in workspace.wikis else []


def translator_inputs(workspace: Workspace, targets: Iterable[str], source: str = SOURCE_LANGUAGE) -> Inputs:
    """For a stage that translates into these languages: their translators, and no others."""
    settings, targets = workspace.settings, list(targets)
    # The table is seen even if empty.
    inputs = Inputs(
        settings=["seed", "translators.(none)"],
        languages=list(dict.fromkeys([SOURCE_LANGUAGE, source, *targets])),
    )
    for target in (code for code in targets if code != source):
        direction = workspace.language(source).code, workspace.language(target).code
        name, chosen = settings.translator_name(*direction), settings.translator_of(*direction)
        keys = [f"translators.{name}"] if name else keys_under("translation", settings.translation, but=CAPS)
        llm = settings.llm.models[chosen.llm] if chosen.llm else None
        inputs |= Inputs(
            settings=[*keys, *([f"llm.models.{chosen.llm}"] if llm else [])],
            models=list(filter(None, [chosen.model, llm.model if llm and not llm.url else None])),
            tokenizers=[chosen.tokenizer] if chosen.tokenizer else [],
            datasets=files_of(chosen, *direction),
            files=[file_of(chosen.function, workspace.root)] if chosen.function else [],
            values={"prompt for translation": digest(PROMPT)} if llm else {},
        )
    return inputs


def _translator(context: BuildContext, *codes: str) -> AnyTranslator:
    source, target = map(context.workspace.language, codes)
    translator = translator_for(context.models, source, target)
    if reason := translator.reason_unsupported:
        raise DoesNotApply(reason)
    for note in skipped_checks(source, target):
        context.note(note)
    return translator


def _warn_if_not_covered(workspace: Workspace, target: str) -> None:
    source = workspace.language(SOURCE_LANGUAGE)
    if reason := translator_for(ModelCache(workspace), source, workspace.language(target)).reason_unsupported:
        notice(reason)


def stories_to_translate(workspace: Workspace, drops: Drops, code: str = SOURCE_LANGUAGE) -> list[Row]:
    """The same stories for every target, so that adding a target changes no other."""
    if code not in workspace.wikis:
        raise DoesNotApply(f"There are no English stories to translate. Add {SOURCE_LANGUAGE} to wikis.")
    chosen: list[Row] = []
    for split in SPLITS:
        of_split = (row for row in stories_and_excluded(workspace.lake, code) if row["split"] == split)
        cap = getattr(workspace.settings.translation, f"max_{split}")
        for rank, story in enumerate(stable_sample(of_split, "story_id", None, workspace.settings.seed)):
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
    """Translations of English stories, sentence by sentence."""
    translator = _translator(context, SOURCE_LANGUAGE, context.key)
    # This table's drops are sentences. The stories over the caps are counted in code_switched_stories.
    yield from _translated(stories_to_translate(context.workspace, Drops()), translator, context.drops)


def _translated(stories: list[Row], translator: AnyTranslator, drops: Drops) -> Iterator[Row]:
    target = translator.target.code
    sentences = [(story, *numbered) for story in stories for numbered in enumerate(story["sentences"])]
    for chunk in tracked(f"translating into {target}", sentences, chunk_size(SENTENCES_AT_ONCE)):
        ids = [sentence_id(story["story_id"], position) for story, position, _ in chunk]
        results = translator.translate([text for *_, text in chunk], ids)
        for (story, position, original), row_id, result in zip(chunk, ids, results, strict=True):
            row = {"story_id": story["story_id"], "language": target, "text": result.text}
            if result.problem:
                names = {"title": story["title"], "split": story["split"], "sentences": [original]}
                drops.reject(result.problem, row_id, **row, **names)
            else:
                yield row | {"sentence_id": row_id, "position": position, "translator": translator.origin}


def _corpus_inputs(workspace: Workspace, corpus: str) -> Inputs:
    targets = workspace.settings.targets
    wanted = [code for code in (SOURCE_LANGUAGE, *targets) if targets and code != language_of(corpus)]
    inputs = Inputs(
        needs=[PartitionId("stories", corpus)],
        settings=[f"translation.{cap}" for cap in CAPS],
        values={"targets": wanted},
    )
    return inputs | translator_inputs(workspace, wanted, corpus) if wanted else inputs


@stage(_corpus_inputs, version=1, partitions=CORPORA, deps=["stories"], occupies="device")
def corpus_translations(context: BuildContext) -> Iterator[Row]:
    """Translations of the stories of the user's own corpus, into English and each target."""
    if not (targets := context.value("targets")):
        raise DoesNotApply(f"There is no target to translate {context.key} into.")
    stories = stories_to_translate(context.workspace, context.drops, context.key)
    for target in targets:
        try:
            translator = _translator(context, context.key, target)
        except DoesNotApply as reason:
            context.note(str(reason))
            continue
        for row in _translated(stories, translator, context.drops.under(target)):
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
    chosen = stories_to_translate(context.workspace, drops)
    origins = {target: next(context.rows("translations", target))["translator"] for target in texts}
    most = settings.code_switching.max_languages
    for row in switch_codes(chosen, SOURCE_LANGUAGE, texts, most, settings.seed, drops):
        translators = [origins.get(code) or "" for code in row["languages"]]
        yield row | {"translators": translators if any(translators) else None}
