"""The commit of each hub model that a workspace uses. The hub's cache is shared, and any tool can move it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from glotforge.formats.output import open_output
from glotforge.formats.text import read_text
from glotforge.util.errors import ConfigError

PINS_FILE = "pretrained-models.json"


@dataclass
class Pins:
    """Kept in the file `path`, if there is one. Until that is written, the commits `in_tables` stand."""

    path: Path | None = None
    in_tables: Callable[[], Mapping[str, str]] = dict

    def read(self) -> Mapping[str, str]:
        """Each model's commit, by name."""
        if self.path is None or not self.path.exists():
            return self._in_tables
        try:
            return TypeAdapter(dict[str, str]).validate_json(read_text(self.path))
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            raise ConfigError(f'{self.path}: {cause}. Write it as {{"owner/name": "COMMIT"}}.') from None

    def add(self, name: str, commit: str) -> str:
        """Record a commit, unless another process was first. Returns the one that stands."""
        if self.path is None:
            return commit
        with FileLock(self.path.with_name(f".{self.path.name}.lock")):
            pins = {name: commit, **self.read()}
            with open_output(self.path) as file:
                print(json.dumps(pins, indent=2, sort_keys=True), file=file)
        return pins[name]

    @cached_property
    def _in_tables(self) -> Mapping[str, str]:
        return self.in_tables()
