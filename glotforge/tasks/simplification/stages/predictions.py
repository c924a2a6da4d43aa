"""What each system writes for the test sentences, and how that changes their readability."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.answers import Item, Question
from glotforge.build.experiments import llm_inputs, warn_of_missing_keys
from glotforge.build.systems import (
    Adapter,
    Predict,
    predictions,
    predictions_stage,
    systems_inputs,
    tested_systems,
)
from glotforge.config.experiment import experiment_name
from glotforge.config.simplification import BASELINES, SimplificationExperiment
from glotforge.formats import row as user
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.stats.systems import System, TestSets, grouped
from glotforge.tasks.readability.stages.scores import default_rater, default_rater_inputs
from glotforge.tasks.simplification import evaluation
from glotforge.tasks.simplification.baselines import few_shot_prompts, read_answer, truncate
from glotforge.tasks.simplification.sources import corpus_names, corpus_of
from glotforge.tasks.simplification.stages.models import PAIRS
from glotforge.tasks.simplification.tables import source_of_test
from glotforge.text.normalising import visible_line
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.iteration import stable_sample
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import EXPERIMENT_FILE, open_llm

EXAMPLE_POOL = 2_000
MAX_ANSWER_TOKENS = 400
LLM_PREDICTIONS = PartitionId("simplification_llm_predictions")
OUTPUTS = [PAIRS.asset, "simplification_model", "simplification_predictions", LLM_PREDICTIONS.asset]


def _test_inputs(_workspace: Workspace) -> Inputs:
    return Inputs(needs=[PAIRS], settings=["seed", "simplification.max_test"])


def _test_sets(context: BuildContext, experiment: SimplificationExperiment | None) -> TestSets:
    by_corpus = defaultdict(list)
    for row in context.lake.rows(PAIRS):
        if row["split"] == "test" and (
            not experiment or experiment.is_tested_on(row["corpus"], row["language"])
        ):
            kept = {key: row[key] for key in ("pair_id", "language", "licence")}
            by_corpus[row["corpus"]].append(kept | {"text": row["complex"], "gold": row["simple"]})
    limit = context.settings.simplification.max_test
    return {
        corpus: context.capped(items, "pair_id", limit, f"{corpus}: over_cap")
        for corpus, items in sorted(by_corpus.items())
    }


def _read_simplified(row: user.Row, _item: Item) -> str:
    if not visible_line(text := row.text("simplified")).strip():
        raise InputError(f"{row.place}: simplified is empty. To leave a sentence as it is, repeat it.")
    return text


def _open_simplifier(context: BuildContext, experiment: SimplificationExperiment, folder: Path) -> Predict:
    from glotforge.tasks.simplification.checkpoint import CheckpointSimplifier
    from glotforge.tasks.simplification.simplifier import Simplifier

    simplifier = (
        Simplifier(folder, context.workspace)
        if (folder / EXPERIMENT_FILE).is_file()
        else CheckpointSimplifier(folder, experiment.prompt or "", context.settings.simplification.beam_size)
    )
    return lambda items: simplifier.simplify([item["text"] for item in items], items[0]["language"])


SIMPLIFICATION = Adapter(
    "simplification",
    Question(("language", "text"), "simplified", _read_simplified, other_ids=["pair_id"]),
    _test_inputs,
    _test_sets,
    _open_simplifier,
    source_of_test,
    model_settings=["simplification.beam_size"],
)


def _check_experiment(workspace: Workspace, run: str) -> None:
    experiment = workspace.settings.experiments[name := experiment_name(run)]
    assert isinstance(experiment, SimplificationExperiment)
    if name in (*BASELINES, evaluation.REFERENCE):
        raise ConfigError(f"experiments.{name} has the name of a baseline. Rename it in glotforge.toml.")
    for corpus in experiment.test or ():
        corpus_of(workspace, corpus)


@predictions_stage(
    SIMPLIFICATION, version=1, deps=[PAIRS.asset, "simplification_model"], check=_check_experiment
)
def simplification_predictions(context: BuildContext) -> Iterator[Row]:
    """What a system writes for each test sentence, beside the references."""
    return predictions(context, SIMPLIFICATION)


def _corpus_inputs(workspace: Workspace) -> Inputs:
    languages = sorted({corpus_of(workspace, name).language for name in corpus_names(workspace)})
    return _test_inputs(workspace) | Inputs(languages=languages)


def _llm_inputs(workspace: Workspace, _key: str) -> Inputs:
    own = Inputs(settings=["simplification.shots", "simplification.max_prompted"])
    inputs = llm_inputs(workspace, "simplification")
    return (
        inputs | own | _corpus_inputs(workspace)
        if workspace.settings.llm.for_task("simplification")
        else inputs
    )


@stage(
    _llm_inputs,
    version=1,
    deps=[PAIRS.asset],
    check=lambda workspace, _key: warn_of_missing_keys(workspace, "simplification"),
    occupies="device",
)
def simplification_llm_predictions(context: BuildContext) -> Iterator[Row]:
    """What each language model writes for the test sentences, after a few examples."""
    workspace = context.workspace
    if not (names := workspace.settings.llm.for_task("simplification")):
        raise DoesNotApply(
            'No [llm.models.NAME] table in glotforge.toml has "simplification" among its tasks.'
        )
    settings = context.settings.simplification
    training = [row for row in context.lake.rows(PAIRS) if row["split"] == "train"]
    asked = []
    for corpus, items in SIMPLIFICATION.items(context).items():
        language, items = workspace.language(items[0]["language"]), items[: settings.max_prompted]
        own = [row for row in training if row["corpus"] == corpus]
        pool = own or [row for row in training if row["language"] == language.code] or training
        if settings.shots and not own:
            examples = "examples from other corpora" if pool else "no examples"
            context.note(f"{corpus} has no training pairs, so its prompts have {examples}.")
        pool = stable_sample(pool, "pair_id", EXAMPLE_POOL, workspace.settings.seed)
        prompts = few_shot_prompts([item["text"] for item in items], pool, settings.shots, language)
        asked.append((items, prompts, bool(settings.shots and own)))
    for name in names:
        llm = open_llm(workspace, name, context.drops)
        for items, prompts, has_own_examples in asked:
            for item, answer in zip(items, llm.complete(prompts, max_tokens=MAX_ANSWER_TOKENS), strict=True):
                names_of_row = {
                    "answer_id": f"{name}/{item['id']}",
                    "experiment": evaluation.LLM_PREFIX + name,
                }
                yield (
                    item
                    | names_of_row
                    | {"simplified": read_answer(answer), "own_examples": has_own_examples}
                )


def outputs_inputs(workspace: Workspace) -> Inputs:
    """For a stage that calls `all_systems`."""
    return (
        systems_inputs(workspace, "simplification")
        | _corpus_inputs(workspace)
        | Inputs(gathers=[LLM_PREDICTIONS])
    )


def all_systems(context: BuildContext, test_sets: TestSets) -> list[System]:
    """The experiments, the default first, then the language models and the baselines."""
    items = [item for of_set in test_sets.values() for item in of_set]
    languages = {code: context.workspace.language(code) for code in {item["language"] for item in items}}
    by_name = defaultdict(list)
    for row in context.lake.sorted_rows(LLM_PREDICTIONS):
        by_name[row["experiment"]].append(row)
    for item in items:
        written = {
            "identity": item["text"],
            "truncation": truncate(item["text"], languages[item["language"]]),
        }
        for name, text in written.items():
            by_name[name].append(item | {"experiment": name, "simplified": text})
    others = [
        System(name, {None: grouped(rows)}, {row["test_set"] for row in rows if row.get("own_examples")})
        for name, rows in by_name.items()
    ]
    return [*tested_systems(context, "simplification"), *others]


def _readability_inputs(workspace: Workspace, _key: str) -> Inputs:
    inputs = outputs_inputs(workspace) | Inputs(settings=["simplification.max_rated"])
    return inputs | default_rater_inputs(workspace) if corpus_names(workspace) else inputs


@stage(_readability_inputs, version=1, deps=[*OUTPUTS, "readability_model"], occupies="device")
def simplification_readability(context: BuildContext) -> Iterator[Row]:
    """By how many levels each system, and the first reference, changes a sentence for the default rater."""
    if not (test_sets := SIMPLIFICATION.items(context)):
        raise DoesNotApply("No corpus has test sentences.")
    if (opened := default_rater(context)) is None:
        raise DoesNotApply(
            "There is no trained readability model, so changes in readability were not measured."
        )
    (_, rater), systems = opened, all_systems(context, test_sets)
    for corpus, items in test_sets.items():
        runs = [run for system in systems for run in system.on(corpus)]
        runs.append(
            [item | {"experiment": evaluation.REFERENCE, "simplified": item["gold"][0]} for item in items]
        )
        limit = min([*map(len, runs), context.settings.simplification.max_rated or len(items)])
        rated = {item["id"] for item in items[:limit]}
        rows = [row for run in runs for row in run if row["id"] in rated]
        language, texts = context.workspace.language(items[0]["language"]), evaluation.with_fallback(rows)
        levels = evaluation.levels_of(texts, language, rater.rate)
        for row, text in zip(rows, texts, strict=True):
            names = {key: row[key] for key in ("id", "experiment", "test_set")}
            change = {
                "change": levels[text] - levels[row["text"]],
                "is_calibrated": rater.knows(language.code),
            }
            yield {"change_id": f"{row['experiment']}/{row['id']}", **names, **change}
