"""Simplifies texts."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import cast

from glotforge.api.common import open_models
from glotforge.api.text import announce_faults
from glotforge.config.corpora import CORPORA
from glotforge.config.experiment import experiment_name
from glotforge.config.simplification import SimplificationExperiment
from glotforge.tasks.simplification.sources import corpus_of
from glotforge.text.segmentation.loading import list_of_texts, sentences_of
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice
from glotforge.workspace.model_cache import explained_damage, trained_as

# Unlike a test set, running text has sentences that are simple already. Pushed to edit one, a model invents.
SHORT_BELOW_TOKENS = 10


def simplify(
    texts: Iterable[str],
    language: str | None = None,
    *,
    model: str | Path | None = None,
    workspace: str | Path = ".",
) -> list[str]:
    """Simplify each text sentence by sentence. `model` names an experiment, or a trained model's folder.

    With no `language`, one is identified for all the texts. A sentence stays as it is unless the model
    rewrites it in a way that passes the check against it. A notice counts those by reason.
    """
    texts, models = list_of_texts(texts), open_models(workspace)
    folder = models.chosen("simplification", model)
    if not any(map(str.strip, texts)):
        return [""] * len(texts)
    from glotforge.tasks.simplification.simplifier import Simplifier
    from glotforge.text.faithfulness import skipped_checks
    from glotforge.text.language_check import guess_language

    with explained_damage(folder):
        simplifier = Simplifier(folder, models.workspace)
    settings = models.workspace.settings
    experiment: SimplificationExperiment | None = None
    if not model or model in settings.experiments_of("simplification"):
        experiment = cast(SimplificationExperiment, settings.experiments[experiment_name(folder.name)])
        trained_in = {corpus_of(models.workspace, name).language for name in experiment.data}
    else:  # Of a user's own corpus, only the tuning tells the language.
        corpora = trained_as(folder, "simplification")["data"]
        trained_in = {*simplifier.copy_penalties, *(CORPORA[n].language for n in corpora if n in CORPORA)}
    known = models.workspace.language(language or guess_language(texts, trained_in))
    if experiment and not experiment.covers(known.code):
        raise ModelError(
            f"The model {folder.name!r} is for {', '.join(experiment.languages or ())}, not {known.name}. "
            "Name another with --model, or train an mT5 on this language."
        )
    if known.code not in trained_in:
        notice(f"The model was not trained on {known.name}, so it may do poorly.")
    for note in skipped_checks(known):
        notice(note)
    split = sentences_of(texts, known)
    outputs = iter(simplifier.simplify_faithfully(list(chain(*split)), known, short_below=SHORT_BELOW_TOKENS))
    simplified, faults = [], []
    for number, (text, sentences) in enumerate(zip(texts, split, strict=True), 1):
        results = [next(outputs) for _ in sentences]
        faults += [(number, fault) for _, fault in results if fault]
        simplified.append(_replaced(text, sentences, [output for output, _ in results]))
    of_one = "keeps a sentence as it was, because its simplification is"
    announce_faults(faults, of_one, "sentences were kept as they were")
    return simplified


def _replaced(text: str, sentences: list[str], rewritten: list[str]) -> str:
    """Keeps what lies between the sentences, such as paragraph breaks."""
    pieces, end = [], 0
    for sentence, output in zip(sentences, rewritten, strict=True):
        start = text.index(sentence, end)
        pieces += [text[end:start], output]
        end = start + len(sentence)
    return "".join(pieces).strip()
