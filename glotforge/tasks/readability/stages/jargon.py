"""The jargon that the trained taggers find in MedReadMe's sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.experiments import trained_inputs
from glotforge.config.readability import JARGON_TAGGER, MEDREADME, RATINGS
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.tasks.readability.corpora import JARGON_FILE, read_split, readability_experiments
from glotforge.tasks.readability.jargon import DETECTOR, FrequencyDetector, JargonFinder, jargon_finders
from glotforge.tasks.readability.jargon_file import read_jargon
from glotforge.tasks.readability.medical import SPANS
from glotforge.tasks.readability.rated import MEDREADME_LANGUAGE
from glotforge.tasks.readability.stages.models import fitting_data, held_out_inputs
from glotforge.text.normalising import visible_with_bounds
from glotforge.text.words import Words
from glotforge.workspace.folder import Workspace

JARGON = PartitionId("jargon_predictions")


def tagger_inputs(workspace: Workspace) -> Inputs:
    """For a stage that opens the jargon taggers."""
    experiments = readability_experiments(workspace)
    taggers = [name for name, experiment in experiments.items() if experiment.architecture == JARGON_TAGGER]
    keys = [f"experiments.{name}.seeds" for name in taggers]
    return trained_inputs(workspace, "readability", taggers) | Inputs(settings=["seed", *keys])


def marked_sentences(workspace: Workspace) -> list[LabelledSentence]:
    """The test sentences whose jargon people marked."""
    path = JARGON_FILE.find(workspace)
    return [marked.sentence for marked in (read_jargon(path) if path else ()) if marked.split == "test"]


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    taggers = tagger_inputs(workspace)
    return (
        taggers | held_out_inputs(workspace) | Inputs(datasets=[JARGON_FILE]) if taggers.gathers else Inputs()
    )


@stage(_inputs, version=1, deps=["readability_model", RATINGS], occupies="device")
def jargon_predictions(context: BuildContext) -> Iterator[Row]:
    """Each jargon tagger's tags for the marked test sentences, and for the rated ones."""
    if not (taggers := [finder for finder in jargon_finders(context.models) if finder.name != DETECTOR]):
        raise DoesNotApply("There is no trained jargon tagger, so the word-frequency detector finds jargon.")
    rated = [
        *fitting_data(context).rated(MEDREADME, "validation"),
        *read_split(context.workspace, MEDREADME, "test"),
    ]
    tests: dict[str, list[tuple[tuple[str, ...], list[str] | None]]] = {
        SPANS: [(one.tokens, one.tags) for one in marked_sentences(context.workspace)],
        MEDREADME: [(Words.of_text(visible_with_bounds(one.text)[0]).tokens, None) for one in rated],
    }
    for rank, finder in enumerate(taggers):
        for name, sentences in tests.items():
            for number, found in enumerate(finder.labeller.tag([tokens for tokens, _ in sentences])):
                names = {"id": f"{rank:03}/{name}/{number}", "finder": finder.name, "test_set": name}
                yield names | {"tokens": found.tokens, "tags": found.tags, "gold": sentences[number][1]}


@dataclass(frozen=True)
class _StoredTags:
    tags: dict[tuple[str, ...], list[str]]

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[LabelledSentence]:
        return [LabelledSentence.from_tags(tokens, self.tags[tuple(tokens)]) for tokens in sentences]


def stored_finders(context: BuildContext) -> list[JargonFinder]:
    """Like `jargon_finders`, for those sentences alone, with no model loaded."""
    tags: dict[str, dict[tuple[str, ...], list[str]]] = defaultdict(dict)
    for row in context.lake.sorted_rows(JARGON):
        tags[row["finder"]][tuple(row["tokens"])] = row["tags"]
    taggers = [JargonFinder(name, _StoredTags(stored)) for name, stored in tags.items()]
    return [*taggers, JargonFinder(DETECTOR, FrequencyDetector(MEDREADME_LANGUAGE))]
