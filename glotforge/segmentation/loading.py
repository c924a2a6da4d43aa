"""Chooses a splitter by name. NLTK and Stanza are slow to import, so each waits until it is asked for."""

from importlib.metadata import version
from typing import get_args

from glotforge.errors import ConfigError
from glotforge.languages import Language, SplitterName
from glotforge.segmentation.rules import RULES_VERSION, RuleSplitter
from glotforge.segmentation.splitter import Splitter


def load_splitter(language: Language, name: str | None = None) -> Splitter:
    """The language's splitter, or the one called `name`. It never downloads: see `prepare_splitter`."""
    match _chosen(language, name):
        case "punkt":
            from glotforge.segmentation.punkt import PunktSplitter

            return PunktSplitter(language)
        case "stanza":
            from glotforge.segmentation.stanza_splitter import StanzaModel, StanzaSplitter

            return StanzaSplitter(StanzaModel(language))
    return RuleSplitter(language)


def splitter_revision(language: Language, name: str | None = None) -> str | None:
    """What identifies the splitter's behaviour, or None when its model has not been downloaded."""
    if _chosen(language, name) == "stanza":
        from glotforge.segmentation.stanza_splitter import StanzaModel

        return StanzaModel(language).revision()
    return prepare_splitter(language, name)


def prepare_splitter(language: Language, name: str | None = None) -> str:
    """Download the splitter's model if it needs one that is not there, and return its revision."""
    match _chosen(language, name):
        case "punkt":
            return f"punkt nltk-{version('nltk')} rules-{RULES_VERSION}"
        case "stanza":
            from glotforge.segmentation.stanza_splitter import StanzaModel

            model = StanzaModel(language)
            return model.revision() or model.download()
    return f"rules-{RULES_VERSION}"


def _chosen(language: Language, name: str | None) -> str:
    names = get_args(SplitterName)
    if name is not None and name not in names:
        raise ConfigError(f"There is no sentence splitter called {name!r}. Choose one of {', '.join(names)}.")
    return name or language.segmentation.splitter
