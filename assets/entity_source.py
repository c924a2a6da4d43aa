"""English sentences with entities, which every tagger and projection starts from."""

from collections.abc import Iterable, Iterator
from typing import Any

from assets.experiments import capped
from assets.stage import Recipe, Work, stage
from assets.translation import english_stories
from glotforge.corpus.code_switching import sentence_id
from glotforge.formats.conll import read_blocks, read_conll
from glotforge.formats.text import open_text
from glotforge.iteration import chunks
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.normalising import sentence_key
from glotforge.progress import progress
from glotforge.spans import LabelledSentence
from glotforge.tagging import only_entity_types
from glotforge.words import Words, token_rules
from glotforge.workspace.datasets import ner_file
from glotforge.workspace.folder import GOLD, TAGGED, Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

SOURCE = Address("ner_source")
SOURCE_SPLITS = ("train", "validation")
TAGGED_AT_ONCE = 256


def sentence_of(row: Row) -> LabelledSentence:
    """The sentence in a row with tokens and tags."""
    return LabelledSentence.from_tags(row["tokens"], row["tags"])


def labels_of(sentence: LabelledSentence) -> Row:
    """The columns that hold a sentence."""
    return {"tokens": sentence.tokens, "tags": only_entity_types(sentence).tags}


def tokenisation_of(workspace: Workspace, codes: Iterable[str]) -> dict[str, Any]:
    """For a recipe: what the tokeniser reads in language files."""
    return {f"languages/{code} tokenisation": token_rules(workspace.language(code)) for code in codes}


def _source_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    stories = english_stories(workspace) if settings.ner.max_tagged_stories else []
    return Recipe(
        needs=stories,
        settings={
            "seed": settings.seed,
            "ner.max_tagged_stories": settings.ner.max_tagged_stories,
            "data.model_written": settings.data.model_written,
            **(tokenisation_of(workspace, [SOURCE_LANGUAGE]) if stories else {}),
        },
        models=[settings.ner.tagger] if stories else [],
        datasets=[ner_file(SOURCE_LANGUAGE, split) for split in (*SOURCE_SPLITS, "test")],
    )


@stage(_source_recipe, group="entities", version=2, deps=["stories"])
def ner_source(work: Work) -> Iterator[Row]:
    """English sentences with entities: a labelled data set, and training stories tagged by a model."""
    settings = work.workspace.settings
    labelled_by = "a language model" if settings.data.model_written else "the data set's annotators"
    test_file = ner_file(SOURCE_LANGUAGE, "test").find(work.workspace)
    tested = {sentence_key(" ".join(one.tokens)) for one in (read_conll(test_file) if test_file else ())}
    for split in SOURCE_SPLITS:
        if not (path := work.data_file(ner_file(SOURCE_LANGUAGE, split))):
            continue
        origin = {"split": split, "origin": GOLD, "labelled_by": labelled_by}
        with open_text(path) as file:
            for number, block in enumerate(read_blocks(file)):
                if block.problem:
                    work.account.drops["marked_as_not_projected"] += 1
                elif sentence_key(" ".join(block.sentence.tokens)) in tested:
                    work.account.drops[f"{split}: also_in_test"] += 1
                else:
                    yield {"sentence_id": f"{split}:{number}", **origin, **labels_of(block.sentence)}
    if settings.ner.max_tagged_stories and english_stories(work.workspace):
        yield from _tagged_stories(work)


def _tagged_stories(work: Work) -> Iterator[Row]:
    from glotforge.tagging.tagger import Tagger

    settings = work.workspace.settings.ner
    tagger = Tagger.load(work.workspace.hub.fetch(settings.tagger).folder)
    training = (story for story in work.rows("stories", SOURCE_LANGUAGE) if story["split"] == "train")
    stories = capped(work, training, "story_id", settings.max_tagged_stories, "stories: over_cap")
    sentences = [
        (story["story_id"], *numbered) for story in stories for numbered in enumerate(story["sentences"])
    ]
    origin = {"split": "train", "origin": TAGGED, "labelled_by": settings.tagger}
    english = work.workspace.language(SOURCE_LANGUAGE)
    with progress("tagging stories", len(sentences)) as advance:
        for chunk in chunks(sentences, TAGGED_AT_ONCE):
            tagged = tagger.tag([Words.of_text(text, english).tokens for *_, text in chunk])
            for (story_id, position, _), sentence in zip(chunk, tagged, strict=True):
                yield {
                    "sentence_id": sentence_id(story_id, position),
                    "story_id": story_id,
                    **origin,
                    **labels_of(sentence),
                }
            advance(len(chunk))
