"""Stanza's neural tokenizers (Qi et al. 2020). Models live in Stanza's folder, or STANZA_RESOURCES_DIR."""

import os
from collections.abc import Sequence
from pathlib import Path

import stanza
from stanza.resources import common as resources

from glotforge.languages import Language
from glotforge.text.segmentation.splitter import cut_at
from glotforge.util.checksums import sha256_of
from glotforge.util.errors import ModelError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

_OTHER_SPLITTER = 'or choose the splitter "punkt" or "rules", which need no model'


class StanzaModel:
    """One language's tokenizer on disk."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.code = language.segmentation.stanza or language.code
        self.folder = Path(os.environ.get("STANZA_RESOURCES_DIR", resources.DEFAULT_MODEL_DIR))

    def revision(self) -> str | None:
        """A hash of the model's files; None when any is missing."""
        files = self._files()
        if not files or not all(path.is_file() for path in files):
            return None
        return f"stanza-{stanza.__version__} {digest([sha256_of(path) for path in files])[:16]}"

    def download(self) -> str:
        """Fetch the tokenizer, and return its revision."""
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

    def _files(self) -> list[Path]:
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
