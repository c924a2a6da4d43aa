"""Projects labelled spans onto translations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.config.projection import method_named
from glotforge.spans import LabelledSentence, Projection
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.text.faithfulness import skipped_checks
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def project(
    sentences: Iterable[LabelledSentence],
    source: str,
    target: str,
    method: str | None = None,
    *,
    onto: Iterable[Sequence[str]] | None = None,
    translator: str | Path | None = None,
    workspace: str | Path = ".",
) -> list[Projection]:
    """Project each sentence's spans onto its machine translation, or onto the matching tokens of `onto`.

    The defaults are the settings `projection.method` and `translation.model`.
    """
    named = None if method is None else method_named(method)
    sentences, given = list(sentences), None if onto is None else list(onto)
    if given is not None and len(given) != len(sentences):
        raise InputError(
            f"The source has {len(sentences)} sentences and the target {len(given)}. Give one for each."
        )
    require_tokens(given or (), "Target sentence")
    for number, sentence in enumerate(sentences, 1):
        for span in sentence.spans:
            if not 0 <= span.start < span.end <= len(sentence.tokens):
                raise InputError(
                    f"Sentence {number} has {len(sentence.tokens)} tokens, and a span from {span.start} to "
                    f"{span.end}. Count tokens from 0, and end a span one past its last token."
                )
    lang_pair = LanguagePair.of(open_models(workspace, translator), target, source)
    projector = Projector(lang_pair, named or lang_pair.settings.method)
    projector.announce(notice, given=given is not None)
    for note in skipped_checks(lang_pair.source, lang_pair.target) if given is None else ():
        notice(note)
    return projector.project(sentences, given)


def require_tokens(sentences: Iterable[Sequence[str]], name: str) -> None:
    """Refuse a string, which would be read as one token a character."""
    for number, tokens in enumerate(sentences, 1):
        if isinstance(tokens, str):
            raise InputError(f"{name} {number} is one string. Give a list of its tokens.")
