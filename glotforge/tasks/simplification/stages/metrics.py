"""Tests every simplification system on every corpus."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from statistics import fmean
from typing import cast

from glotforge.build import BuildContext, DoesNotApply, Inputs, keys_under, stage
from glotforge.build.experiments import llm_inputs, models_of, trained_inputs, warn_of_missing_keys
from glotforge.config.simplification import SimplificationExperiment
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.languages import Language
from glotforge.stats.bootstrap import mean_interval
from glotforge.stats.results import WHOLE, Trial
from glotforge.tasks.readability.raters import Rater, open_rater
from glotforge.tasks.readability.stages.scores import default_rater_inputs
from glotforge.tasks.simplification import evaluation
from glotforge.tasks.simplification.baselines import few_shot_prompts, read_answer, truncate
from glotforge.tasks.simplification.sources import corpus_names, corpus_of
from glotforge.text.faithfulness import skipped_checks
from glotforge.util.iteration import stable_sample
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import open_llm

PAIRS = PartitionId("simplification_pairs")
EXAMPLE_POOL = 2_000
MAX_ANSWER_TOKENS = 400

Outputs = dict[Trial, list[str | None]]
"""Each system's outputs for a corpus's test sentences, or for the first so many of them."""


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    names, settings = corpus_names(workspace), workspace.settings.simplification
    inputs = Inputs(
        needs=[PAIRS],
        settings=["seed", *keys_under("simplification", settings, but=["corpora", "layout", "folders"])],
        languages=sorted({corpus_of(workspace, name).language for name in names}),
    )
    inputs |= trained_inputs(workspace, "simplification") | llm_inputs(workspace, "simplification")
    return inputs | default_rater_inputs(workspace) if names else inputs


@stage(
    _inputs,
    version=2,
    deps=[PAIRS.asset, "simplification_model", "readability_model"],
    check=lambda workspace, _key: warn_of_missing_keys(workspace, "simplification"),
    occupies="device",
)
def simplification_metrics(context: BuildContext) -> Iterator[Row]:
    """SARI, BLEU and the change in readability of identity, truncation, each model and each LLM."""
    settings = context.settings.simplification
    by_corpus: dict[str, list[Row]] = defaultdict(list)
    for row in context.rows(PAIRS.asset):
        if row["split"] == "test":
            by_corpus[row["corpus"]].append(row)
    if not by_corpus:
        raise DoesNotApply("No corpus has test sentences. See `[simplification]` in glotforge.toml.")
    test_sets = {
        corpus: context.capped(rows, "pair_id", settings.max_test, f"{corpus}: over_cap")
        for corpus, rows in sorted(by_corpus.items())
    }
    learnt = [*_model_outputs(context, test_sets), *_llm_outputs(context, test_sets)]
    rater = _default_rater(context)
    for corpus, pairs in test_sets.items():
        language = context.workspace.language(pairs[0]["language"])
        for note in skipped_checks(language):
            context.note(note)
        outputs: Outputs = {
            Trial("identity", corpus, False): [pair["complex"] for pair in pairs],
            Trial("truncation", corpus, False): [truncate(pair["complex"], language) for pair in pairs],
            **{trial: texts for trial, texts in learnt if trial.test_set == corpus},
        }
        yield from _scores(pairs, outputs, language)
        if rater:
            yield from _readability_changes(rater, pairs[: settings.max_rated], outputs, language)


def _model_outputs(
    context: BuildContext, test_sets: dict[str, list[Row]]
) -> Iterator[tuple[Trial, list[str | None]]]:
    workspace = context.workspace
    for row in chain.from_iterable(map(context.lake.rows, models_of(workspace, "simplification"))):
        from glotforge.tasks.simplification.simplifier import Simplifier

        name, seen = row["experiment"], {source["source"] for source in row["examples"] if source["count"]}
        experiment = cast(SimplificationExperiment, workspace.settings.experiments[name])
        simplifier = Simplifier(context.models.trained("simplification", name), workspace)
        for corpus, pairs in test_sets.items():
            if experiment.is_tested_on(corpus, code := pairs[0]["language"]):
                sentences = [pair["complex"] for pair in pairs]
                yield Trial(name, corpus, corpus in seen), simplifier.simplify(sentences, code)


def _llm_outputs(
    context: BuildContext, test_sets: dict[str, list[Row]]
) -> Iterator[tuple[Trial, list[str | None]]]:
    workspace, settings = context.workspace, context.settings.simplification
    names = workspace.settings.llm.for_task("simplification")
    if not names:
        return
    training = [row for row in context.rows(PAIRS.asset) if row["split"] == "train"]
    prompts, has_own_examples = {}, {}
    for corpus, pairs in test_sets.items():
        language = workspace.language(pairs[0]["language"])
        own = [row for row in training if row["corpus"] == corpus]
        pool = own or [row for row in training if row["language"] == language.code] or training
        if settings.shots and not own:
            examples = "examples from other corpora" if pool else "no examples"
            context.note(f"{corpus} has no training pairs, so its prompts have {examples}.")
        has_own_examples[corpus] = bool(settings.shots and own)
        prompts[corpus] = few_shot_prompts(
            [pair["complex"] for pair in pairs[: settings.max_prompted]],
            stable_sample(pool, "pair_id", EXAMPLE_POOL, workspace.settings.seed),
            settings.shots,
            language,
        )
    for name in names:
        llm = open_llm(workspace, name, context.drops)
        for corpus, asked in prompts.items():
            answers = llm.complete(asked, max_tokens=MAX_ANSWER_TOKENS)
            trial = Trial(evaluation.LLM_PREFIX + name, corpus, has_own_examples[corpus])
            yield trial, list(map(read_answer, answers))


def _scores(pairs: list[Row], outputs: Outputs, language: Language) -> Iterator[Row]:
    """Where LLMs were given only some sentences, every system is scored on those too."""
    prompted = min(map(len, outputs.values()))
    for trial, texts in outputs.items():
        if len(texts) == len(pairs):
            yield from evaluation.score_rows(trial, WHOLE, pairs, texts, language)
        if prompted < len(pairs):
            yield from evaluation.score_rows(
                trial, evaluation.PROMPTED, pairs[:prompted], texts[:prompted], language
            )


def _default_rater(context: BuildContext) -> Rater | None:
    name = next(iter(context.settings.experiments_of("readability")), None)
    if name is None or not context.has_rows("readability_model", name):
        context.note("There is no trained readability model, so changes in readability were not measured.")
        return None
    return open_rater(context.models, name)


def _readability_changes(
    rater: Rater, pairs: list[Row], outputs: Outputs, language: Language
) -> Iterator[Row]:
    pairs = pairs[: min(map(len, outputs.values()))]
    written = {
        trial: evaluation.with_fallback(pairs, texts[: len(pairs)]) for trial, texts in outputs.items()
    }
    written[Trial(evaluation.REFERENCE, pairs[0]["corpus"], False)] = [pair["simple"][0] for pair in pairs]
    levels = evaluation.levels_of(
        [text for texts in written.values() for text in texts], language, rater.rate
    )
    subset = evaluation.RATED if rater.knows(language.code) else evaluation.RATED_UNCALIBRATED
    for trial, texts in written.items():
        changes = [levels[text] - levels[pair["complex"]] for pair, text in zip(pairs, texts, strict=True)]
        yield trial.row(subset, "readability_change", fmean(changes), len(changes), mean_interval(changes))
