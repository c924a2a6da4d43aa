"""Saves the state of training now and then, so that a stopped run goes on as if it had not stopped."""

import os
import pickle
import time
from pathlib import Path
from typing import Any

import torch

from glotforge.util.progress import notice

SECONDS_BETWEEN_SAVES = 60
# A large model is saved less often, so that saving takes at most a thirtieth of the time.
WORK_FOR_EACH_SAVE = 30


class Checkpoint:
    """One file, alone in its folder. With no path, nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._next_save = time.monotonic() + SECONDS_BETWEEN_SAVES

    @property
    def is_due(self) -> bool:
        """Whether enough work has been done since the last save."""
        return time.monotonic() >= self._next_save

    def load(self) -> dict[str, Any] | None:
        """The saved state, if there is one. The random generators go back to where they were."""
        if self._path is None:
            return None
        try:
            saved = torch.load(self._path, map_location="cpu", weights_only=True)
        except FileNotFoundError:
            self.remove()  # What is there was saved under other settings.
            return None
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
            notice(f"  The checkpoint {self._path} is damaged, so training starts again.")
            return None
        torch.set_rng_state(saved["random"])
        if torch.cuda.is_available() and saved["gpu_random"] is not None:
            torch.cuda.set_rng_state(saved["gpu_random"])
        return saved["state"]

    def save(self, state: dict[str, Any]) -> None:
        """Replace the file, whole or not at all. If that fails, training still goes on."""
        if self._path is None:
            return
        started, draft = time.monotonic(), self._path.with_suffix(".part")
        gpu_random = torch.cuda.get_rng_state() if torch.cuda.is_available() else None
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                torch.save({"state": state, "random": torch.get_rng_state(), "gpu_random": gpu_random}, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except (OSError, RuntimeError):  # PyTorch wraps a failed write in an error of its own.
            draft.unlink(missing_ok=True)
            notice(f"  No checkpoint could be written in {draft.parent}. Check that the disk has room.")
        now = time.monotonic()
        self._next_save = now + max(SECONDS_BETWEEN_SAVES, WORK_FOR_EACH_SAVE * (now - started))

    def remove(self) -> None:
        """Delete every checkpoint in the folder."""
        if self._path is not None:
            for pattern in ("*.pt", "*.part"):
                for path in self._path.parent.glob(pattern):
                    path.unlink()
