"""English sentences with entities, which every tagger and projection starts from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from glotforge.build import BuildContext, Inputs, stage
from glotforge.config.names import GOLD, SOURCE_LANGUAGE, TAGGED
from glotforge.formats.row import list_names
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.models.chunking import chunk_size
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import only_entity_types
from glotforge.spans.sentences import read_sentences
from glotforge.tasks.corpus.code_switching import sentence_id
from glotforge.tasks.corpus.stages.translation import english_stories
from glotforge.tasks.ner.gold import labelled_file, languages_to_tokenise, read_gold, tokenising_rules
from glotforge.text.normalising import sentence_key
from glotforge.text.words import Words
from glotforge.util.errors import ConfigError
from glotforge.util.progress import tracked
from glotforge.workspace.folder import Workspace

SOURCE = PartitionId("ner_source")
SOURCE_SPLITS = ("train", "validation")
TAGGED_AT_ONCE = 256


def sentence_of(row: Row) -> LabelledSentence:
    """The sentence in a row with tokens and tags."""
    return LabelledSentence.from_tags(row["tokens"], row["tags"])


def labels_of(sentence: LabelledSentence, types: Sequence[str]) -> Row:
    """The columns that hold a sentence."""
    return {"tokens": sentence.tokens, "tags": only_entity_types(sentence, types).tags}


def _source_inputs(workspace: Workspace, _key: str) -> Inputs:
    ner = workspace.settings.ner
    files = [labelled_file(SOURCE_LANGUAGE, split, workspace) for split in (*SOURCE_SPLITS, "test")]
    inputs = Inputs(
        settings=["seed", "ner.max_tagged_stories", "ner.types", "data.model_written"],
        languages=languages_to_tokenise(workspace, SOURCE_LANGUAGE, files),
        datasets=files,
    )
    if stories := english_stories(workspace) if ner.max_tagged_stories else []:
        inputs |= Inputs(
            needs=stories, settings=["ner.tagger"], languages=[SOURCE_LANGUAGE], models=[ner.tagger]
        )
    return inputs


@stage(_source_inputs, version=2, deps=["stories"], occupies="device")
def ner_source(context: BuildContext) -> Iterator[Row]:
    """English sentences with entities: a labelled data set, and training stories tagged by a model."""
    settings = context.settings
    labelled_by = "a language model" if settings.data.model_written else "the data set's annotators"
    types, workspace = settings.ner.entity_types, context.workspace
    test_file = labelled_file(SOURCE_LANGUAGE, "test", workspace).find(workspace)
    tested = {
        sentence_key(" ".join(one.tokens))
        for one in (read_gold(workspace, SOURCE_LANGUAGE, test_file) if test_file else ())
    }
    for split in SOURCE_SPLITS:
        if not (path := context.data_file(labelled_file(SOURCE_LANGUAGE, split, context.workspace))):
            continue
        origin = {"split": split, "origin": GOLD, "labelled_by": labelled_by}
        sentences = read_sentences(path, tokenising_rules(workspace, SOURCE_LANGUAGE, path))
        _check_types(context, path, {span.label for sentence, _ in sentences for span in sentence.spans})
        for number, (sentence, problem) in enumerate(sentences):
            row_id, text = f"{split}:{number}", " ".join(sentence.tokens)
            if problem or not text:
                context.drops.reject("marked_as_not_projected" if problem else "blank", row_id, text=text)
            elif sentence_key(text) in tested:
                context.drops.reject(f"{split}: also_in_test", row_id, text=text)
            else:
                yield {"sentence_id": row_id, **origin, **labels_of(sentence, types)}
    if settings.ner.max_tagged_stories and english_stories(context.workspace):
        yield from _tagged_stories(context)


def _check_types(context: BuildContext, path: Path, found: set[str]) -> None:
    types, name = context.settings.ner.entity_types, context.workspace.data_path(path)
    if found and not found & set(types):
        raise ConfigError(
            f"{path} labels {list_names(sorted(found))}, and none of {list_names(types)}. "
            "List its types in ner.types."
        )
    if others := sorted(found - set(types)):
        context.note(
            f"{name} also labels {list_names(others)}, which are ignored. ner.types chooses the types."
        )
    if absent := sorted(set(context.settings.ner.types or ()) - found):
        context.note(f"{name} has no span of {list_names(absent)}, from ner.types.")


def _tagged_stories(context: BuildContext) -> Iterator[Row]:
    from glotforge.tasks.ner.tagger import Tagger

    settings = context.settings.ner
    types, folder = settings.entity_types, context.workspace.hub.fetch(settings.tagger).folder
    tagger = Tagger.load(folder, None if settings.types else types)
    # Its sentences would teach that the types which it does not know are no entities.
    if unknown := [label for label in types if label not in tagger.labels]:
        context.note(f"No story was tagged, as ner.tagger does not know {list_names(unknown)}.")
        return
    training = (story for story in context.rows("stories", SOURCE_LANGUAGE) if story["split"] == "train")
    stories = context.capped(training, "story_id", settings.max_tagged_stories, "stories: over_cap")
    sentences = [
        (story["story_id"], *numbered) for story in stories for numbered in enumerate(story["sentences"])
    ]
    origin = {"split": "train", "origin": TAGGED, "labelled_by": settings.tagger}
    english = context.workspace.language(SOURCE_LANGUAGE)
    for chunk in tracked("tagging stories", sentences, chunk_size(TAGGED_AT_ONCE)):
        tagged = tagger.tag([Words.of_text(text, english).tokens for *_, text in chunk])
        for (story_id, position, _), sentence in zip(chunk, tagged, strict=True):
            ids = {"sentence_id": sentence_id(story_id, position), "story_id": story_id}
            yield {**ids, **origin, **labels_of(sentence, types)}
