"""Chooses a splitter by name. NLTK and Stanza are slow to import, so each waits until it is asked for."""

from collections.abc import Iterable
from functools import cache, partial
from importlib.metadata import version
from itertools import chain
from typing import get_args

from glotforge.languages import Language, SplitterName
from glotforge.text.segmentation.rules import RULES_VERSION, RuleSplitter
from glotforge.text.segmentation.splitter import Splitter
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import tracked

TEXTS_AT_ONCE = 256
_version = cache(version)


def load_splitter(language: Language, name: str | None = None) -> Splitter:
    """The language's splitter, or the one called `name`. It never downloads: see `prepare_splitter`."""
    match _chosen(language, name):
        case "punkt":
            from glotforge.text.segmentation.punkt import PunktSplitter

            return PunktSplitter(language)
        case "stanza":
            from glotforge.text.segmentation.stanza_splitter import StanzaModel, StanzaSplitter

            return StanzaSplitter(StanzaModel(language))
    return RuleSplitter(language)


def splitter_revision(
    language: Language, name: str | None = None, checksums: Checksums | None = None, *, download: bool = False
) -> str | None:
    """What identifies the splitter's behaviour, or None when its model has not been downloaded."""
    match _chosen(language, name):
        case "punkt":
            return f"punkt nltk-{_version('nltk')} rules-{RULES_VERSION}"
        case "stanza":
            from glotforge.text.segmentation.stanza_splitter import StanzaModel

            model = StanzaModel(language)
            return model.revision(checksums) or (model.download() if download else None)
    return f"rules-{RULES_VERSION}"


prepare_splitter = partial(splitter_revision, download=True)


def list_of_texts(texts: Iterable[str]) -> list[str]:
    """Refuse a string, which would be read as one text a character."""
    if isinstance(texts, str):
        raise InputError("`texts` is one string. Give a list of texts.")
    return list(texts)


def sentences_of(texts: Iterable[str], language: Language) -> list[list[str]]:
    """Each text's sentences, from the language's own splitter, which is downloaded if need be."""
    texts = list_of_texts(texts)
    prepare_splitter(language)
    batches = tracked("segmenting", texts, TEXTS_AT_ONCE)
    return list(chain.from_iterable(map(load_splitter(language).split, batches)))


def _chosen(language: Language, name: str | None) -> str:
    names = get_args(SplitterName)
    if name is not None and name not in names:
        raise ConfigError(f"There is no sentence splitter called {name!r}. Choose one of {', '.join(names)}.")
    return name or language.segmentation.splitter
