"""Loads a function that a user names as `file.py:function`."""

import sys
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import walk_tb
from typing import Any

from glotforge.util.errors import ConfigError, GlotforgeError, ModelError
from glotforge.util.hashing import digest


def split_reference(reference: str) -> tuple[str, str]:
    """The file and the function's name. For a setting's validator, the error is a ValueError."""
    file, _, name = reference.rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        raise ValueError("write a Python file, a colon and a function's name, as in mine.py:run.")
    return file, name


def file_of(reference: str, folder: Path) -> Path:
    """The function's file, for a stage's inputs. A relative path starts at `folder`."""
    path = folder / Path(split_reference(reference)[0]).expanduser()
    if not path.is_file():
        raise ConfigError(f"{reference} names {path}, which is not a file. Correct the path.")
    return path


def load_function(reference: str, folder: Path) -> Callable[..., Any]:
    """Runs the file, which may import its neighbours. Whatever it or the function raises becomes one line."""
    path, name = file_of(reference, folder), split_reference(reference)[1]
    spec = spec_from_file_location(f"glotforge_user_{digest(str(path))[:12]}", path)
    assert spec, "every .py file has one"
    module = sys.modules[spec.name] = module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    # Not through the loader, whose cached bytecode can miss an edit made within a second.
    _explained(lambda: exec(compile(path.read_bytes(), path, "exec"), vars(module)), path, reference)()
    if not callable(function := getattr(module, name, None)):
        raise ConfigError(f"{path} has no function called {name}. Define it, or correct {reference}.")
    return _explained(function, path, reference)


def _explained(function: Callable[..., Any], path: Path, reference: str) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except GlotforgeError:
            raise
        except (Exception, SystemExit) as error:
            lines = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == str(path)]
            place = f" at line {lines[-1]}" if lines else ""
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
            raise ModelError(f"{reference} failed{place} ({cause}). Mend {path}.") from error

    return call
