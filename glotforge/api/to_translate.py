"""Lists the sentences that a workspace needs in another language, for people or programs to translate."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from glotforge.catalogue import open_workspace
from glotforge.config.names import SOURCE_LANGUAGE, language_of
from glotforge.formats.compression import content_suffix
from glotforge.formats.output import open_output
from glotforge.formats.rows import write_rows
from glotforge.lake.commits import PartitionId
from glotforge.tasks.corpus.code_switching import sentence_id
from glotforge.tasks.corpus.stages.books import sentences_to_translate
from glotforge.tasks.corpus.stages.translation import stories_to_translate
from glotforge.tasks.ner.stages import comparison
from glotforge.tasks.ner.stages.projections import compared_rows, silver_rows
from glotforge.tasks.ner.stages.source import SOURCE
from glotforge.tasks.ner.stages.transfer import into_english
from glotforge.text.words import Words
from glotforge.translation.given import ByFile, text_id
from glotforge.translation.protocol import Translation
from glotforge.util.drops import Drops
from glotforge.util.errors import ConfigError, TableError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.translators import translator_for

Named = Iterator[tuple[str, str]]


def write_to_translate(source: str, target: str, output: Path | None, folder: str | Path) -> None:
    """A table, with what the direction's file has already and its problems; or a line each, for .txt."""
    models = ModelCache(workspace := open_workspace(folder))
    source, target = (workspace.language(code).code for code in (source, target))
    wanted = dict([*_stories(workspace, source, target), *_entities(workspace, source, target)])
    if source == SOURCE_LANGUAGE:
        wanted |= {text_id(text): text for text in sentences_to_translate(models, target)}
    if not wanted:
        raise ConfigError(
            f"Nothing is to be translated from {source} to {target}. "
            "Add the language to targets, or to ner.transfer with a method, in glotforge.toml."
        )
    ids, texts = list(wanted), list(wanted.values())
    if target == SOURCE_LANGUAGE:
        translator = into_english(models, source)
    else:
        translator = translator_for(models, workspace.language(source), workspace.language(target))
    found = [Translation("")] * len(ids)
    summary = f"{len(ids):,} sentences are needed from {source} to {target}."
    if isinstance(translator, ByFile) and not translator.reason_unsupported:
        found = translator.translate(texts, ids)
        counts = Counter(one.problem or "usable" for one in found).most_common()
        summary += f" In the {translator.origin}: {', '.join(f'{name} {n:,}' for name, n in counts)}."
    if output and content_suffix(output) == ".txt":
        with open_output(output) as file:
            file.writelines(" ".join(text.split()) + "\n" for text in texts)
    else:
        write_rows(
            (
                {"id": name, "text": text, "translation": one.text, "problem": one.problem}
                for name, text, one in zip(ids, texts, found, strict=True)
            ),
            output,
        )
    notice(summary)


def _require_built(workspace: Workspace, partition: PartitionId) -> None:
    if workspace.lake.commit(partition) is None:
        raise TableError(
            f"The sentences come from {partition}, which has not been built. "
            f"Build it with `glotforge run -w {workspace.root} --select {partition.asset}`."
        )


def _stories(workspace: Workspace, source: str, target: str) -> Named:
    targets = workspace.settings.targets
    if source == target or not targets or target not in (SOURCE_LANGUAGE, *targets):
        return
    for key in workspace.wikis:
        if language_of(key) == source and (key == SOURCE_LANGUAGE or key in workspace.settings.corpora):
            _require_built(workspace, PartitionId("stories", key))
            for story in stories_to_translate(workspace, Drops(), key):
                yield from (
                    (sentence_id(story["story_id"], n), text) for n, text in enumerate(story["sentences"])
                )


def _entities(workspace: Workspace, source: str, target: str) -> Named:
    settings, language = workspace.settings, workspace.language(source)
    transfer, tested = settings.ner.transfer, comparison.languages_of(workspace)
    if target == SOURCE_LANGUAGE and source in tested and transfer.translate_test:
        for _, sentence in sorted(comparison.sampled_test_set(workspace, source)[0].items()):
            text = Words.of_tokens(sentence.tokens, language).text
            yield text_id(text), text
    is_target, is_compared = target in settings.targets, target in tested and transfer.translate_train
    if source != SOURCE_LANGUAGE or not (is_target or is_compared):
        return
    _require_built(workspace, SOURCE)
    rows = [*silver_rows(workspace)[0], *compared_rows(workspace)[0]] if is_target else []
    if is_compared:
        rows += comparison.rows_to_project(workspace, target, comparison.english_cap(workspace))
    yield from ((row["sentence_id"], Words.of_tokens(row["tokens"], language).text) for row in rows)
