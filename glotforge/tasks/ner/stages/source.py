"""English sentences with entities, which every tagger and projection starts from."""

from collections.abc import Iterator

from glotforge.build import BuildContext, Inputs, stage
from glotforge.config.names import GOLD, SOURCE_LANGUAGE, TAGGED
from glotforge.formats.text import open_text
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_blocks, read_conll
from glotforge.spans.entities import only_entity_types
from glotforge.tasks.corpus.code_switching import sentence_id
from glotforge.tasks.corpus.stages.translation import english_stories
from glotforge.text.normalising import sentence_key
from glotforge.text.words import Words
from glotforge.util.progress import tracked
from glotforge.workspace.datasets import ner_file
from glotforge.workspace.folder import Workspace

SOURCE = PartitionId("ner_source")
SOURCE_SPLITS = ("train", "validation")
TAGGED_AT_ONCE = 256


def sentence_of(row: Row) -> LabelledSentence:
    """The sentence in a row with tokens and tags."""
    return LabelledSentence.from_tags(row["tokens"], row["tags"])


def labels_of(sentence: LabelledSentence) -> Row:
    """The columns that hold a sentence."""
    return {"tokens": sentence.tokens, "tags": only_entity_types(sentence).tags}


def _source_inputs(workspace: Workspace, _key: str) -> Inputs:
    ner = workspace.settings.ner
    inputs = Inputs(
        settings=["seed", "ner.max_tagged_stories", "data.model_written"],
        datasets=[ner_file(SOURCE_LANGUAGE, split) for split in (*SOURCE_SPLITS, "test")],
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
    test_file = ner_file(SOURCE_LANGUAGE, "test").find(context.workspace)
    tested = {sentence_key(" ".join(one.tokens)) for one in (read_conll(test_file) if test_file else ())}
    for split in SOURCE_SPLITS:
        if not (path := context.data_file(ner_file(SOURCE_LANGUAGE, split))):
            continue
        origin = {"split": split, "origin": GOLD, "labelled_by": labelled_by}
        with open_text(path) as file:
            for number, block in enumerate(read_blocks(file)):
                row_id, text = f"{split}:{number}", " ".join(block.sentence.tokens)
                if block.problem:
                    context.drops.reject("marked_as_not_projected", row_id, text=text)
                elif sentence_key(text) in tested:
                    context.drops.reject(f"{split}: also_in_test", row_id, text=text)
                else:
                    yield {"sentence_id": row_id, **origin, **labels_of(block.sentence)}
    if settings.ner.max_tagged_stories and english_stories(context.workspace):
        yield from _tagged_stories(context)


def _tagged_stories(context: BuildContext) -> Iterator[Row]:
    from glotforge.tasks.ner.tagger import Tagger

    settings = context.settings.ner
    tagger = Tagger.load(context.workspace.hub.fetch(settings.tagger).folder)
    training = (story for story in context.rows("stories", SOURCE_LANGUAGE) if story["split"] == "train")
    stories = context.capped(training, "story_id", settings.max_tagged_stories, "stories: over_cap")
    sentences = [
        (story["story_id"], *numbered) for story in stories for numbered in enumerate(story["sentences"])
    ]
    origin = {"split": "train", "origin": TAGGED, "labelled_by": settings.tagger}
    english = context.workspace.language(SOURCE_LANGUAGE)
    for chunk in tracked("tagging stories", sentences, TAGGED_AT_ONCE):
        tagged = tagger.tag([Words.of_text(text, english).tokens for *_, text in chunk])
        for (story_id, position, _), sentence in zip(chunk, tagged, strict=True):
            ids = {"sentence_id": sentence_id(story_id, position), "story_id": story_id}
            yield {**ids, **origin, **labels_of(sentence)}
