"""Turns a user's file into text."""

from pathlib import Path


def read_text(path: Path) -> str:
    """The whole of a small file."""
    return path.read_text(encoding="utf-8-sig")
