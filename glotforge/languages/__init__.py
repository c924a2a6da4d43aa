"""What differs between languages, as data: one TOML file each, which a workspace can override."""

from glotforge.languages.loader import get_language, known_languages
from glotforge.languages.schema import Language, Segmentation, SplitterName, Wikipedia

__all__ = ["Language", "Segmentation", "SplitterName", "Wikipedia", "get_language", "known_languages"]
