"""Simplifies texts."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import cast

from glotforge.errors import InputError, ModelError
from glotforge.progress import notice
from glotforge.simplification.settings import SimplificationExperiment
from glotforge.stages.common import open_shelf, sentences_of

# Unlike a test set, running text has sentences that are simple already. Pushed to edit one, a model invents.
SHORT_BELOW_TOKENS = 10


def simplify(
    texts: Iterable[str],
    language: str | None = None,
    *,
    model: str | None = None,
    workspace: str | Path = ".",
) -> list[str]:
    """Simplify each text sentence by sentence. `model` names an experiment.

    With no `language`, one is identified for all the texts. A sentence on which the model fails stays as
    it is, with a notice.
    """
    if isinstance(texts, str):
        raise InputError("`texts` is one string. Give a list of texts.")
    texts, shelf = list(texts), open_shelf(workspace)
    folder = shelf.trained("simplification", model)
    if not any(map(str.strip, texts)):
        return [""] * len(texts)
    from glotforge.corpus.language_guess import guess_language
    from glotforge.simplification.sources import corpus_of

    experiment = cast(SimplificationExperiment, shelf.workspace.settings.experiments[folder.name])
    trained_in = {corpus_of(shelf.workspace, name).language for name in experiment.data}
    known = shelf.workspace.language(language or guess_language(texts, trained_in))
    if not experiment.covers(known.code):
        raise ModelError(
            f"The model {folder.name!r} is for {', '.join(experiment.languages or ())}, not {known.name}. "
            "Name another with --model, or train an mT5 on this language."
        )
    if known.code not in trained_in:
        notice(f"The model was not trained on {known.name}, so it may do poorly.")
    from glotforge.simplification.simplifier import Simplifier

    split = sentences_of(texts, known)
    simplifier = Simplifier(folder, shelf.workspace)
    outputs = iter(simplifier.simplify(list(chain(*split)), known.code, short_below=SHORT_BELOW_TOKENS))
    simplified = []
    for number, (text, sentences) in enumerate(zip(texts, split, strict=True), 1):
        rewritten = [next(outputs) for _ in sentences]
        if None in rewritten:
            notice(
                f"Text {number} keeps a sentence that is too long, or for which the model wrote no answer."
            )
        simplified.append(_replaced(text, sentences, rewritten))
    return simplified


def _replaced(text: str, sentences: list[str], rewritten: list[str | None]) -> str:
    """Keeps what lies between the sentences, such as paragraph breaks."""
    pieces, end = [], 0
    for sentence, output in zip(sentences, rewritten, strict=True):
        start = text.index(sentence, end)
        pieces += [text[end:start], output or sentence]
        end = start + len(sentence)
    return "".join(pieces).strip()
