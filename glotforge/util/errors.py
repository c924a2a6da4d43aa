"""Errors that a user can act on. Each message is one line with the cause and the remedy."""

from glotforge.util.redaction import redact


class GlotforgeError(Exception):
    """Base of every error that glotforge raises on purpose."""

    def __init__(self, message: str = "") -> None:
        super().__init__(redact(message))


class ConfigError(GlotforgeError):
    """A setting, a language file or an argument is wrong."""


class InputError(GlotforgeError):
    """A file is missing, damaged or not what it should be."""


class DownloadError(GlotforgeError):
    """A dump or a data set could not be fetched."""


class ModelError(GlotforgeError):
    """A model is missing, or cannot do what was asked of it."""


class TableError(GlotforgeError):
    """Rows failed validation, so nothing was committed; or a table is not there."""
