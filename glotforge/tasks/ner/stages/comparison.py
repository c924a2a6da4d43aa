"""What the stages of the comparison of transfer share: its languages, its sentences and its keys."""

from collections.abc import Iterable, Sequence

from glotforge.build import BuildContext, Inputs, Partitions
from glotforge.config.names import GOLD
from glotforge.config.ner import NerExperiment
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.tasks.ner.gold import gold_file, read_gold
from glotforge.tasks.ner.stages.source import SOURCE, sentence_of
from glotforge.util.errors import ConfigError
from glotforge.util.hashing import unit_hash
from glotforge.util.iteration import stable_sample
from glotforge.workspace.folder import Workspace

JOINT = "joint"
"""In a key, it stands for all the languages."""
ENGLISH_CAP = "English sentences of ner.transfer"
TestSet = dict[int, LabelledSentence]
"""The sampled sentences, by their number in the file."""


def experiment_of(workspace: Workspace) -> str | None:
    """The experiment that lends its encoder and schedule, if there is anything to compare."""
    settings = workspace.settings
    name = settings.ner.transfer.experiment or settings.default_experiment("ner")
    if name is None or not settings.ner.transfer.languages:
        return None
    if not isinstance(settings.experiments.get(name), NerExperiment):
        raise ConfigError(
            f'ner.transfer.experiment is {name!r}, which is not an experiment with task = "ner". '
            f"Choose from {', '.join(settings.experiments_of('ner')) or 'those that you add'}."
        )
    if settings.experiments[name].is_scored_only:
        raise ConfigError(f"ner.transfer.experiment is {name!r}, which is only scored. Name one that trains.")
    return name


def languages_of(workspace: Workspace) -> list[str]:
    """The languages that are tested."""
    codes = workspace.settings.ner.transfer.languages if experiment_of(workspace) else ()
    return list(dict.fromkeys(workspace.language(code).code for code in codes))


def keys_for(workspace: Workspace, codes: Iterable[str]) -> list[str]:
    """Each of these with each method of translate-train, as in zu.fused."""
    return [
        f"{code}.{method}" for code in codes for method in workspace.settings.ner.transfer.translate_train
    ]


def training_keys(workspace: Workspace, codes: Sequence[str]) -> list[str]:
    """The trainings that tag these languages."""
    return keys_for(workspace, [JOINT] if codes and workspace.settings.ner.transfer.joint else codes)


def _language_in(key: str) -> str | None:
    code = key.partition(".")[0]
    return None if code == JOINT else code


LANGUAGES = Partitions("transfer_languages", languages_of, language_of=str)
SILVER_SETS = Partitions(
    "transfer_silver_sets", lambda w: keys_for(w, languages_of(w)), language_of=_language_in
)
TRAININGS = Partitions(
    "transfer_trainings", lambda w: training_keys(w, languages_of(w)), language_of=_language_in
)


def english_cap(workspace: Workspace) -> int | None:
    """How many English sentences every system learns from."""
    settings = workspace.settings
    return settings.ner.transfer.max_train or settings.experiments[
        str(experiment_of(workspace))
    ].max_examples.get(GOLD)


def english_rows(workspace: Workspace, split: str) -> list[Row]:
    """The labelled English sentences, in no particular order."""
    return [row for row in workspace.lake.rows(SOURCE) if (row["split"], row["origin"]) == (split, GOLD)]


def english_sentences(context: BuildContext, split: str, limit: int | None) -> list[LabelledSentence]:
    """A stable sample of them."""
    rows = context.capped(english_rows(context.workspace, split), "sentence_id", limit, f"{split}: over_cap")
    return list(map(sentence_of, rows))


def rows_to_project(workspace: Workspace, code: str, cap: int | None) -> list[Row]:
    """Some of the `cap` training sentences. For a joint tagger each language draws its own, for variety."""
    seed, transfer = workspace.settings.seed, workspace.settings.ner.transfer
    rows = stable_sample(english_rows(workspace, "train"), "sentence_id", cap, seed)
    if transfer.joint:
        rows.sort(key=lambda row: unit_hash("projected", seed, code, row["sentence_id"]))
    return rows[: transfer.max_projected]


def testing_inputs(workspace: Workspace, codes: Sequence[str]) -> Inputs:
    """For a stage that tags these languages' test sets."""
    return Inputs(
        settings=["seed", "ner.int8", "ner.types", "ner.transfer.max_sentences"],
        languages=codes,
        datasets=[gold_file(code, workspace) for code in codes],
    )


def sampled_test_set(workspace: Workspace, code: str) -> tuple[TestSet, int]:
    """The sample, which is empty if there is no file, and how many sentences it leaves out."""
    path, settings = gold_file(code, workspace).find(workspace), workspace.settings
    gold = read_gold(workspace, code, path) if path else []
    positions = ({"position": number} for number in range(len(gold)))
    chosen = stable_sample(positions, "position", settings.ner.transfer.max_sentences, settings.seed)
    return {row["position"]: gold[row["position"]] for row in chosen}, len(gold) - len(chosen)


def gold_of(context: BuildContext, code: str) -> TestSet:
    """That sample. A missing file is noted."""
    context.data_file(gold_file(code, context.workspace))
    sample, context.drops[f"{code}: over_cap"] = sampled_test_set(context.workspace, code)
    return sample


def prediction_rows(system: str, code: str, gold: TestSet, tagged: Sequence[Tagged]) -> list[Row]:
    """A system's tags beside the right ones."""
    return [
        {
            "prediction_id": f"{system}/{code}/{number}",
            "language": code,
            "system": system,
            "sentence": number,
            "position": position,
            "tokens": sentence.tokens,
            "gold_tags": sentence.tags,
            "tags": found.sentence.tags,
            "confidences": found.confidences,
            "problem": found.problem,
        }
        for position, ((number, sentence), found) in enumerate(zip(gold.items(), tagged, strict=True))
    ]


def by_system(rows: Iterable[Row]) -> dict[str, tuple[list[LabelledSentence], list[Tagged]]]:
    """One language's predictions read back: for each system, the right sentences and its own."""
    found: dict[str, tuple[list[LabelledSentence], list[Tagged]]] = {}
    for row in sorted(rows, key=lambda row: (row["system"], row["position"])):
        gold, tagged = found.setdefault(row["system"], ([], []))
        gold.append(LabelledSentence.from_tags(row["tokens"], row["gold_tags"]))
        tagged.append(Tagged(sentence_of(row), tuple(row["confidences"]), row["problem"]))
    return found
