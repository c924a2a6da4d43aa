"""What `glotforge doctor` tries of entity tagging."""

from collections.abc import Iterator, Sized
from functools import partial
from itertools import product
from pathlib import Path

from glotforge.build.doctor import SENTENCES, Check, experiment_checks, files_check
from glotforge.config.experiment import Experiment
from glotforge.config.names import GOLD, SOURCE_LANGUAGE, TAGGED
from glotforge.lake.schema import Row
from glotforge.tasks.ner.gold import gold_file, labelled_file, read_gold
from glotforge.tasks.ner.stages.models import NER, ner_model, ner_predictions
from glotforge.tasks.ner.stages.source import SOURCE_SPLITS, ner_source
from glotforge.workspace.folder import Workspace


def checks(workspace: Workspace) -> Iterator[Check]:
    """The comparisons of transfer train as one of the experiments does."""
    ner = workspace.settings.ner
    for code in dict.fromkeys([SOURCE_LANGUAGE, *ner.test_languages, *ner.transfer.languages]):
        splits = SOURCE_SPLITS if code == SOURCE_LANGUAGE else ()
        files = [*(labelled_file(code, split, workspace) for split in splits), gold_file(code, workspace)]
        yield files_check(f"entities in {code}", files, partial(_read, code))
    taggers = [*ner_source.inputs(workspace, "").models, *filter(None, [ner.transfer.english_tagger])]
    for name in dict.fromkeys(taggers):
        yield Check(f"tagger {name}", partial(_tag, name), "device", [name])
    yield from experiment_checks(workspace, NER, ner_model, ner_predictions, _examples)


def _read(code: str, workspace: Workspace, path: Path) -> Sized:
    return read_gold(workspace, code, path)


def _tag(name: str, workspace: Workspace) -> str:
    from glotforge.tasks.ner.tagger import Tagger

    tagger = Tagger.load(workspace.hub.fetch(name).folder)
    tagger.tag([sentence.split() for sentence in SENTENCES])
    return f"tags {', '.join(tagger.labels)}"


def _examples(workspace: Workspace, _experiment: Experiment, count: int) -> dict[str, list[Row]]:
    sentence = {"tokens": ["Ann", "sees"], "tags": [f"B-{workspace.settings.ner.entity_types[0]}", "O"]}
    rows = [
        {"sentence_id": f"{split}:{origin}:{number}", "split": split, "origin": origin, **sentence}
        for split, origin, number in product(SOURCE_SPLITS, (GOLD, TAGGED), range(count))
    ]
    return {"ner_source": rows, "ner_silver": rows}
