"""Finds the entities in a user's sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from glotforge.api.common import open_models
from glotforge.api.projection import require_tokens
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.projection import method_named
from glotforge.formats.output import is_workbook
from glotforge.formats.rows import stream_rows
from glotforge.spans.entities import Tagged
from glotforge.spans.files import (
    ANSWER_FORMATS,
    LabelledFile,
    in_order_of,
    output_format,
    read_labelled,
    write_passages,
)
from glotforge.spans.passages import Mention, Passage, mentions_at
from glotforge.spans.pieces import sentence_edges
from glotforge.tasks.ner.llm import tag_with_llm
from glotforge.tasks.ner.translate_test import Predict, projected_back, translated_and_tagged
from glotforge.tasks.ner.translate_test import ensemble as joined
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.passages import is_untranslated, may_hold_sentences
from glotforge.tasks.projection.projector import Projector
from glotforge.text.words import Words
from glotforge.translation.protocol import AnyTranslator
from glotforge.util.errors import ConfigError, InputError, ModelError
from glotforge.util.progress import notice
from glotforge.workspace.model_cache import EXPERIMENT_FILE, open_llm
from glotforge.workspace.translators import translator_for


def tag(
    sentences: Iterable[Sequence[str]],
    language: str,
    *,
    model: str | Path | None = None,
    llm: str | None = None,
    translate_test: str | None = None,
    english: Iterable[Sequence[str]] | None = None,
    ensemble: bool = False,
    translator: str | Path | None = None,
    workspace: str | Path = ".",
) -> list[Tagged]:
    """The entities in each list of tokens, by an `llm` or a `model`: an experiment, folder or hub checkpoint.

    `translate_test` names a method of projection: the sentences' English translations are then tagged, and
    the spans projected back. `english` gives those translations. `ensemble` joins both ways of tagging.
    """
    sentences, translations = list(sentences), None if english is None else list(english)
    if translations is not None and len(translations) != len(sentences):
        raise InputError(
            f"There are {len(sentences)} sentences and {len(translations)} in English. Give one for each."
        )
    require_tokens(sentences, "Sentence")
    require_tokens(translations or (), "English sentence")
    if model and llm:
        raise ConfigError("Both a model and an LLM are named. Name one of them.")
    if translate_test is None and (ensemble or translations is not None):
        raise ConfigError(
            "English translations and the ensemble are for translate-test. Name its method too."
        )
    models = open_models(workspace, translator)
    lang_pair = LanguagePair.of(models, language)
    if projector := translate_test is not None and Projector(lang_pair, method_named(translate_test)):
        projector.announce(notice, given=True)
    directly: Predict
    in_english: Predict
    if llm:
        ask = partial(
            tag_with_llm, open_llm(models.workspace, llm), types=models.workspace.settings.ner.entity_types
        )
        directly, in_english = (
            partial(ask, language=lang_pair.target),
            partial(ask, language=lang_pair.source),
        )
    else:
        folder = models.chosen("ner", model, published=True)
        from glotforge.tasks.ner.tagger import Tagger

        load = Tagger.load if (folder / EXPERIMENT_FILE).is_file() else Tagger.of_published
        directly = in_english = load(folder, int8=models.workspace.settings.ner.int8).predict_all
    if not projector:
        return directly(sentences)
    found = (
        in_english(translations)
        if translations is not None
        else translated_and_tagged(_into_english(lang_pair), in_english, sentences)
    )
    tagged = projected_back(projector, found, sentences)
    return list(map(joined, directly(sentences), tagged)) if ensemble else tagged


def _into_english(lang_pair: LanguagePair) -> AnyTranslator:
    translator = translator_for(lang_pair.models, lang_pair.target, lang_pair.source)
    if reason := translator.reason_unsupported:
        raise ModelError(reason)
    return translator


def tag_file(
    path: Path,
    language: str,
    *,
    english: Path | None,
    output: Path | None,
    format: str | None,
    keep_layout: bool,
    workspace: Path,
    column: str = "text",
    **choices: Any,
) -> None:
    """Tag a file of any format. `choices` are those of `tag`."""
    file = _read_column(path, column) if column != "text" else read_labelled(path, labelled=False)
    translations = in_order_of(file, read_labelled(english, False)) if english else []
    format_name = output_format(format, "jsonl" if file.kind == "squad" or is_workbook(output) else file.kind)
    if format_name in ANSWER_FORMATS:
        raise ConfigError("SQuAD's layout holds only answers. Use --format jsonl.")
    source, known = map(open_models(workspace).workspace.language, (SOURCE_LANGUAGE, language))
    given = [passage.tokenised(source).words.tokens for passage in translations]
    passages = [passage.tokenised(known) for passage in file.passages]

    def sentences_of(passage: Passage) -> list[Words]:
        words = passage.words
        if given or not may_hold_sentences(passage):
            return [words]
        return [Words(words.text, words.bounds[a:b]) for a, b in pairwise(sentence_edges(words, known))]

    def tagged() -> Iterator[Passage]:
        cut = list(map(sentences_of, passages))
        tokens = [words.tokens for sentences in cut for words in sentences]
        results = iter(tag(tokens, language, english=given or None, workspace=workspace, **choices))
        for passage, sentences in zip(passages, cut, strict=True):
            found = list(islice(results, len(sentences)))
            spans = tuple(
                mention for pair in zip(sentences, found, strict=True) for mention in _mentions(*pair)
            )
            if problem := next((result.problem for result in found if result.problem), None):
                notice(f"{passage.place} may lack some of its spans ({problem}).")
            problem = passage.problem if is_untranslated(passage) else problem
            yield replace(passage, spans=spans, questions=(), problem=problem)

    write_passages(tagged(), output, format_name, keep_layout)


def _read_column(path: Path, column: str) -> LabelledFile:
    """Spans count the characters of `text`, so the column is copied there. Fields in the way move aside."""
    passages = []
    for row in stream_rows(path, [column], text=column):
        fields = {f"{name} (input)" if name in ("text", "spans") else name: row[name] for name in row}
        passages.append(Passage(row[column], fields=fields, place=row.place))
    return LabelledFile(path, "jsonl", others=passages)


def _mentions(words: Words, tagged: Tagged) -> Iterator[Mention]:
    for number, mention in enumerate(mentions_at(words, tagged.sentence.spans)):
        yield replace(
            mention, fields={"confidence": tagged.confidences[number]} if tagged.confidences else {}
        )
