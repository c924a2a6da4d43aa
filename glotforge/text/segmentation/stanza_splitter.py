"""Stanza's neural tokenizers (Qi et al. 2020). Models live in Stanza's folder, or STANZA_RESOURCES_DIR.

Stanza imports PyTorch, so it is itself imported only when there is work for it.
"""

import os
import runpy
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from platformdirs import user_cache_path

from glotforge.languages import Language
from glotforge.text.segmentation.splitter import cut_at
from glotforge.util.checksums import Checksums, identity_of, sha256_of
from glotforge.util.errors import ModelError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

_OTHER_SPLITTER = 'or choose the splitter "punkt" or "rules", which need no model'
_INCOMPLETE = digest(None)


@cache
def _versions() -> tuple[str, str]:
    """Stanza's own, and that of its models."""
    names = runpy.run_path(str(distribution("stanza").locate_file("stanza/_version.py")))
    return names["__version__"], names["__resources_version__"]


class StanzaModel:
    """One language's tokenizer on disk."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.code = language.segmentation.stanza or language.code
        default = user_cache_path("stanza", "StanfordNLP", _versions()[1]) / "resources"
        self.folder = Path(os.environ.get("STANZA_RESOURCES_DIR", default))

    def revision(self, checksums: Checksums | None = None) -> str | None:
        """A hash of the model's files; None when any is missing. `checksums` remembers it."""
        if not (catalogue := self.folder / "resources.json").is_file():
            return None
        files = filter(Path.is_file, [catalogue, *sorted(self.folder.glob("*/*/*.pt"))])
        identity = [_versions(), self.code, *map(identity_of, files)]
        checksum = checksums.remembered(identity, self._checksum) if checksums else self._checksum()
        return None if checksum == _INCOMPLETE else f"stanza-{_versions()[0]} {checksum[:16]}"

    def download(self) -> str:
        """Fetch the tokenizer, and return its revision. Stanza puts each file in place in one step."""
        import stanza
        from stanza.resources import common as resources

        notice(f"Downloading Stanza's {self.language.name} tokenizer to {self.folder}.")
        try:
            stanza.download(
                self.code, model_dir=str(self.folder), processors="tokenize", logging_level="ERROR"
            )
        except resources.UnknownLanguageError:
            pass
        except Exception as error:  # Stanza passes on the errors of its several HTTP clients
            raise ModelError(
                f"Stanza's {self.language.name} tokenizer could not be downloaded ({type(error).__name__}). "
                f"Check the network, copy the model to {self.folder}, {_OTHER_SPLITTER}."
            ) from error
        if revision := self.revision():
            return revision
        raise ModelError(
            f"Stanza has no tokenizer for {self.code!r}. Give Stanza's own code as segmentation.stanza in "
            f"languages/{self.language.code}.toml, {_OTHER_SPLITTER}."
        )

    def _checksum(self) -> str:
        files = self._files()
        is_whole = files and all(path.is_file() for path in files)
        return digest([sha256_of(path) for path in files]) if is_whole else _INCOMPLETE

    def _files(self) -> list[Path]:
        from stanza.resources import common as resources

        try:
            catalogue = resources.load_resources_json(str(self.folder))
        except (FileNotFoundError, ValueError):  # absent, or cut short; a download replaces it
            return []
        code = catalogue.get(self.code, {}).get("alias", self.code)
        if "tokenize" not in catalogue.get(code, {}):
            return []
        wanted = resources.maintain_processor_list(catalogue, code, None, {"tokenize": "default"})
        parts = resources.flatten_processor_list(resources.add_dependencies(catalogue, code, wanted))
        return sorted(self.folder / code / processor / f"{package}.pt" for processor, package in parts)


class StanzaSplitter:
    """Cuts the original text where Stanza starts a sentence."""

    def __init__(self, model: StanzaModel) -> None:
        import stanza

        name = model.language.name
        if model.revision() is None:
            raise ModelError(
                f"Stanza's {name} tokenizer is not in {model.folder}. Download it with "
                f"stanza.download({model.code!r}, processors='tokenize'), {_OTHER_SPLITTER}."
            )
        try:
            self._pipeline = stanza.Pipeline(
                model.code,
                dir=str(model.folder),
                processors="tokenize",
                download_method=None,
                verbose=False,
                use_gpu=False,  # Every worker would take the GPU, and the translator needs it.
            )
        except Exception as error:  # torch raises many kinds of error on a damaged file
            raise ModelError(
                f"Stanza's {name} tokenizer could not be loaded ({type(error).__name__}). "
                f"Delete {model.folder / model.code} and run again to download it afresh."
            ) from error

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences of each text."""
        worded = [text for text in texts if text.strip()]
        documents = iter(self._pipeline.bulk_process(worded) if worded else ())
        return [
            cut_at(text, [sentence.tokens[0].start_char for sentence in next(documents).sentences[1:]])
            if text.strip()
            else []
            for text in texts
        ]
