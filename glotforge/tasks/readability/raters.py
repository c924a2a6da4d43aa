"""Opens a rater of any kind by its name."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from glotforge.config.readability import JARGON_TAGGER
from glotforge.tasks.readability.corpora import readability_experiments
from glotforge.tasks.readability.few_shot import FewShotRater
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.held_out import FittingData, tested_sources
from glotforge.text.normalising import visible_line
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice
from glotforge.util.result_cache import ResultCache
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import (
    EXPERIMENT_FILE,
    ModelCache,
    explained_damage,
    open_llm,
    pretrained_name,
    trained_as,
)


class Rater(Protocol):
    """Gives sentences a score from 1 (A1) to 6 (C2)."""

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """One score a sentence. Only a language model can fail to give one, and then it is NaN."""

    def knows(self, language: str) -> bool:
        """Whether it was fitted to rated sentences of the language."""


def open_rater(models: ModelCache, name: str | Path | None) -> Rater:
    """An experiment, a formula, a language model, a trained folder or a published checkpoint, in that order.

    None means the default experiment.
    """
    workspace = models.workspace
    experiments = readability_experiments(workspace)
    if not name or name in experiments:
        return trained_rater(models, name)
    if isinstance(name, str) and name in FORMULAS:
        return FORMULAS[name]
    if isinstance(name, str) and name in workspace.settings.llm.models:
        return few_shot_rater(workspace, name)
    if Path(found := pretrained_name(name), EXPERIMENT_FILE).is_file():
        return trained_rater(models, name)
    if "/" in found:
        return _published_rater(workspace, found)
    usable = workspace.settings.usable_experiments("readability")
    raters = [key for key in usable if experiments[key].architecture != JARGON_TAGGER]
    choices = ", ".join([*raters, *FORMULAS, *workspace.settings.llm.models])
    raise ModelError(
        f"There is no readability experiment called {name!r}. Choose from "
        f"{choices}, or name a model's folder, or a checkpoint as owner/name."
    )


def trained_rater(models: ModelCache, name: str | Path | None, vectors: ResultCache | None = None) -> Rater:
    """An experiment's rater, of the architecture that it was trained with."""
    folder = models.chosen("readability", name)
    architecture = trained_as(folder, "readability")["architecture"]
    if architecture == JARGON_TAGGER:
        raise ModelError(f"{folder.name} finds jargon and gives no ratings. Name a rater, and add --explain.")
    from glotforge.tasks.readability.training import load_rater

    with explained_damage(folder):
        return load_rater(folder, architecture, models.workspace.hub, vectors)


def few_shot_rater(
    workspace: Workspace, name: str, source: str | None = None, data: FittingData | None = None
) -> Rater:
    """A language model, with examples from `source`, or else from ReadMe++ in the language being rated."""
    data = data or FittingData(workspace, tested_sources(workspace))
    return FewShotRater(
        open_llm(workspace, name, data.drops),
        lambda code: data.rated(source or code, "train"),
        workspace.settings.seed,
    )


def vector_cache(folder: Path) -> ResultCache:
    """For the sentences of rated corpora, which several stages encode. Stories would only bloat it."""
    return ResultCache(folder / "sentence_vectors", "vectors")


def rate_texts(
    rater: Rater, texts: Sequence[Sequence[str]], language: str
) -> list[tuple[float | None, list[float]]]:
    """For each list of sentences, the mean score, if it is defined, and the score of each."""
    scores = iter(rater.rate([visible_line(sentence) for text in texts for sentence in text], language))
    by_text = [[next(scores) for _ in text] for text in texts]
    return [
        (round(sum(each) / len(each), 3) if each and not math.isnan(sum(each)) else None, each)
        for each in by_text
    ]


def _published_rater(workspace: Workspace, name: str) -> Rater:
    from glotforge.tasks.readability.checkpoint import CheckpointRater

    rater = CheckpointRater.of_published(workspace.hub.fetch(name), languages=None)
    notice(f"{name} does not say which languages it was trained on. Check that yours is one of them.")
    return rater
